//! Random options on named boards, other tiles, numbered tilings and heat maps.

use std::sync::Arc;

use triomino::{Disk, ErrorKind, Job, Request};

use crate::common::Rng;
use crate::random::{cases, loud_settings};

const BOARDS: &[(Job, &str)] = &[
    (Job::Render, "board=chair:0"),
    (Job::Render, "board=chair:3"),
    (Job::Render, "board=chair:4"),
    (Job::Render, "board=aztec:5"),
    (Job::Render, "board=disk:12 hole=auto tiling=random"),
    (Job::Render, "board=stairs:9 tiles=l,i"),
    (Job::Render, "k=3 tiles=i defect=2,2 tiling=300"),
    (Job::Render, "k=3 tiles=domino"),
    (Job::Render, "board=7x9 tiles=l,i,domino,monomino hole=3,3"),
    (Job::Render, "board=9x9 tiles=domino defect=random"),
    (Job::Sheet, "board=3x6 tilings=true board-captions=true"),
    (Job::Sheet, "k=2 tilings=true tiles=domino,monomino sample=3 unique=true"),
    (Job::Count, "k=3 each-defect=true"),
    (Job::Count, "board=aztec:4 hole=3,3 each-defect=true tiles=domino"),
    (Job::Animate, "board=chair:3 path=zoom frames=2"),
];

#[test]
fn random_options_on_any_board_are_drawn_or_refused() {
    let (count, mut drawn) = (cases() / 2, 0);
    for seed in 0..count {
        let mut rng = Rng::new(seed + (17 << 40));
        let (format, settings) = loud_settings(&mut rng);
        let (job, board) = BOARDS[seed as usize % BOARDS.len()];
        let named = board.split(' ').map(|setting| setting.split_once('=').unwrap());
        let request =
            named.fold(Request::new(job), |request, (key, value)| request.set(key, value));
        // As a template's, most of them give way where they do not suit the board.
        let mut options = triomino::Options::new();
        for (key, value) in settings.iter().filter(|(key, _)| !["crop", "one-based"].contains(key))
        {
            options = options.set(key, value).unwrap();
        }
        let options = if seed % 4 == 0 {
            options
        } else {
            triomino::Options::from_toml(&options.to_toml()).unwrap()
        };
        let work = || {
            let picture = request.options(&options).picture(Arc::new(Disk::new()))?;
            picture.warnings(format)?;
            let (width, height) = picture.pixel_size();
            if width.saturating_mul(height) < 1_500_000 {
                picture.write(format, std::io::sink())?;
            }
            Ok::<_, triomino::Error>(())
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
            Ok(Ok(())) => drawn += 1,
            Ok(Err(error)) => assert!(
                matches!(error.kind(), ErrorKind::Invalid | ErrorKind::Limit),
                "seed {seed}: {error}"
            ),
            Err(_) => panic!("seed {seed}: {board} {format} {settings:?}"),
        }
    }
    assert!(4 * drawn > 3 * count, "only {drawn} of {count} cases were drawn");
}
