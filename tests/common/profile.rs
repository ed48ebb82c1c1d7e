//! The ICC profile of an imaginary press, so that `cargo test` needs no file from elsewhere.

use palette::{FromColor, Lab, Srgb};

/// Solid ink lets this share of the light through, so the press cannot print the deepest colors.
const LEAK: f32 = 0.15;

/// A table of `grid` points along each of `inputs` axes, as the ICC type `lut16`.
fn table(inputs: usize, grid: usize, convert: impl Fn(&[f32]) -> Vec<f32>) -> Vec<u8> {
    let outputs = 7 - inputs;
    let mut bytes = b"mft2\0\0\0\0".to_vec();
    bytes.extend([inputs as u8, outputs as u8, grid as u8, 0]);
    bytes.extend((0..9).flat_map(|at| (u32::from(at % 4 == 0) << 16).to_be_bytes()));
    bytes.extend([0, 2, 0, 2]);
    bytes.extend([0, 0, 255, 255].repeat(inputs));
    for index in 0..grid.pow(inputs as u32) {
        let along = |axis| (index / grid.pow(axis) % grid) as f32 / (grid - 1) as f32;
        let point: Vec<f32> = (0..inputs as u32).rev().map(along).collect();
        bytes.extend(
            convert(&point).iter().flat_map(|share| ((share * 65535.0) as u16).to_be_bytes()),
        );
    }
    bytes.extend([0, 0, 255, 255].repeat(outputs));
    bytes
}

fn to_lab(inks: &[f32]) -> Vec<f32> {
    let light = |ink: f32| (1.0 - ink * (1.0 - LEAK)) * (1.0 - inks[3] * (1.0 - LEAK));
    let lab = Lab::from_color(Srgb::new(light(inks[0]), light(inks[1]), light(inks[2])));
    [lab.l * 652.8, (lab.a + 128.0) * 256.0, (lab.b + 128.0) * 256.0]
        .map(|code| code / 65535.0)
        .into()
}

/// Half of what the three inks have in common becomes black.
fn to_inks(lab: &[f32]) -> Vec<f32> {
    let opponent = |share: f32| share * 65535.0 / 256.0 - 128.0;
    let rgb =
        Srgb::from_color(Lab::new(lab[0] * 65535.0 / 652.8, opponent(lab[1]), opponent(lab[2])));
    let black = (1.0 - rgb.red.max(rgb.green).max(rgb.blue)) / 2.0;
    let ink = |light: f32| (1.0 - light / (1.0 - black * (1.0 - LEAK))) / (1.0 - LEAK);
    vec![ink(rgb.red), ink(rgb.green), ink(rgb.blue), black]
}

pub fn press_profile() -> Vec<u8> {
    let d50: Vec<u8> =
        [0xf6d6u32, 0x1_0000, 0xd32d].iter().flat_map(|part| part.to_be_bytes()).collect();
    let name = b"Imaginary press\0";
    let (forth, back) = (table(4, 5, to_lab), table(3, 17, to_inks));
    let tags: [(&[u8], Vec<u8>); 6] = [
        (b"desc", [b"desc\0\0\0\0\0\0\0\x10", &name[..], &[0; 80]].concat()),
        (b"wtpt", [b"XYZ \0\0\0\0", &d50[..]].concat()),
        (b"A2B0", forth.clone()),
        (b"A2B1", forth),
        (b"B2A0", back.clone()),
        (b"B2A1", back),
    ];
    let mut file = vec![0; 128];
    file[8] = 2;
    file[12..24].copy_from_slice(b"prtrCMYKLab ");
    file[36..40].copy_from_slice(b"acsp");
    file[68..80].copy_from_slice(&d50);
    file.extend((tags.len() as u32).to_be_bytes());
    let mut offset = file.len() + 12 * tags.len();
    for (signature, data) in &tags {
        file.extend(
            [*signature, &(offset as u32).to_be_bytes(), &(data.len() as u32).to_be_bytes()]
                .concat(),
        );
        offset += data.len();
    }
    tags.iter().for_each(|(_, data)| file.extend(data));
    let size = file.len() as u32;
    file[..4].copy_from_slice(&size.to_be_bytes());
    file
}
