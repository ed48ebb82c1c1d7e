#!/bin/sh
# Remakes every picture in this folder. TRIOMINO names the command, or else it is built.
set -eu
cd "$(dirname "$0")"
triomino() { ${TRIOMINO:-cargo run --quiet --release --} "$@"; }

triomino render -k 8 --defect 90,171 --scheme nested --cell 3 -o nested.png
triomino render -k 5 --defect 10,6 --outlines --cell 16 -o outlines.png
triomino render -k 5 --defect 10,6 --outlines --cell 16 -o outlines.svg

for scheme in plain level orientation supertile distance nested shuffle; do
    triomino render -k 6 --defect 20,41 --cell 6 --scheme $scheme -o scheme-$scheme.png
done
triomino palettes -o palettes.png

# The textbook's figures.
triomino gallery -k 1 --defect-mark empty --cell 48 --sheet orientations.png
triomino render -k 3 --defect 1,6 --level 1 --outlines=1 --cell 28 -o split.png
triomino render -k 3 --defect 1,6 --labels number --axes --cell 36 -o numbered.png
triomino gallery -k 2 --level 0 --cell 14 --sheet defective-boards.png
triomino steps -k 3 --defect 1,6 --cell 26 -o proof.png
triomino render -k 3 --defect 1,6 --template paper --labels number -o numbered.pdf
triomino steps -k 3 --defect 1,6 --template paper --width 183mm -o proof.pdf

for template in poster poster-dark poster-full; do
    triomino render -k 7 --defect 45,85 --template $template --paper 595x842px --title "Golomb's theorem" -o $template.png
done
