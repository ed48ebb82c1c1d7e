#!/bin/sh
# Remakes the pictures in this folder. TRIOMINO names the command, or else it is built.
set -eu
cd "$(dirname "$0")"
triomino() { ${TRIOMINO:-cargo run --quiet --release --} "$@"; }

triomino render -k 8 --defect 90,171 --template poster-relief --paper 1400x990px -o hero.png
triomino render -k 5 --defect 10,6 --outlines --cell 16 -o outlines.png
triomino render -k 5 --defect 10,6 --outlines --cell 16 -o outlines.svg

for scheme in plain level orientation supertile distance nested shuffle; do
    triomino render -k 6 --defect 20,41 --cell 6 --scheme $scheme -o scheme-$scheme.png
done
triomino render -k 7 --defect 45,85 -o default.png
triomino check faulty.txt -o faults.png || [ $? = 1 ]
triomino palettes -o palettes.png
triomino render -k 3 --defect 1,6 --cell 18 --vary style=all -o styles.png

triomino render --board 5x9 --cell 32 -o board-5x9.png
triomino render --board 47x47 --defect 12,30 --scheme distance --cell 6 -o board-47.png
triomino render --region ring.txt --style relief --cell 10 -o ring.png

triomino count -k 4 --each-defect --cell 36 -o heat.png
triomino gallery --board 6x6 --tilings --unique --board-captions --cell 12 --sheet tilings.png
triomino gallery -k 2 --cell 20 --sheet gallery.png

# The textbook's figures.
triomino gallery -k 1 --defect-mark empty --cell 48 --sheet orientations.png
triomino render -k 3 --defect 1,6 --level 1 --outlines=1 --cell 28 -o split.png
triomino render -k 3 --defect 1,6 --labels number --axes --cell 36 -o numbered.png
triomino gallery -k 2 --level 0 --cell 14 --sheet defective-boards.png
triomino render -k 3 --defect 1,6 --template paper --width 89mm --labels number --dpi 110 -o paper.png
triomino steps -k 3 --defect 1,6 --cell 26 -o proof.png
triomino render -k 3 --defect 1,6 --template paper --labels number -o numbered.pdf
triomino steps -k 3 --defect 1,6 --template paper --width 183mm -o proof.pdf

for style in solid rounded relief stripes; do
    triomino render -k 3 --defect 1,6 --cell 28 --style $style -o style-$style.png
done
triomino render -k 31 --defect 715827882,1431655765 --graded --scheme distance --width 500 -o graded.png
triomino render -k 7 --defect 45,85 --template poster-graded --palette "#14453d,#f0c987" --text-color "#14453d" \
    --title "Open day" --subtitle "Divide and conquer" --credit "Department of Mathematics" --logo logo.svg \
    --landscape --dpi 48 -o brand.png
triomino render -k 5 --defect 10,21 --template poster-rounded --dpi 48 -o poster-rounded.png
for template in poster poster-dark poster-full poster-relief poster-graded poster-stripes; do
    triomino render -k 7 --defect 45,85 --template $template --dpi 48 --title "Golomb's theorem" -o $template.png
done
triomino render -k 7 --defect 45,85 --template poster --paper a3 --bleed 3mm --crop-marks --dpi 56 -o print.png
triomino render -k 8 --template event/event.toml --bleed 0 --dpi 36 -o event/a1.png
for paper in story square slide banner; do
    triomino render -k 8 --template event/event.toml --paper $paper -o event/$paper.png
done
triomino render -k 8 --template event --title "Open day" --date "14 June" --place "Main Hall" \
    --section 'Talks\nSubstitution tilings\nHard regions' --link example.org/open --qr --dpi 48 -o event/open-day.png

lake="--image images/lake.svg"
triomino render $lake --width 1040 -o images/lake.png
triomino render $lake --max-pieces 600 --width 520 -o images/coarse.png
triomino render $lake --palette lagoon --width 520 -o images/palette.png
triomino render $lake --style halftone --palette navy --width 1040 -o images/halftone.png
triomino render $lake --template event-dark --title "Regatta" --date "14 June" --text-at top-left --dpi 40 -o images/event.png
triomino render $lake --template poster-image --title "The lake at dusk" --dpi 40 -o images/poster.png
triomino render --image logo.svg --palette "#14453d,#f0c987" --exact-colors --width 520 -o images/inks.png
triomino render --lettering 2027 --width 1040 -o images/lettering.png

# The loops. explorer.png is a screenshot, which `cargo test --test outside` leaves in target/tmp.
triomino animate --path zoom --template poster-graded --layout full --title "" --caption "" --facts=false \
    --paper 360x360px --frames 40 --delay 60 -o zoom.gif
triomino animate -k 4 --defect 5,9 --width 360 --frames 48 -o wander.gif

# A page of the Typst article. This needs `bindings/wasm/build`, and Typst.
typst compile --root .. --pages 1 --ppi 80 article.typ article.png

# The figure files, and the one that the manual spells out.
for file in figures/*.toml; do
    triomino figure "$file" --dpi 150 -o "${file%.toml}.png"
done
sed -n '/^```toml/,/^```$/{/^```/!p;}' ../docs/figure-files.md | triomino figure - --dpi 150 -o figure-file.png
