//! Files for a press and for an office printer, as Ghostscript, Little CMS, qpdf and libtiff see them.

use serde_json::Value;

use crate::common::{Dir, Pixels};

const POSTER: &str =
    "render -k 5 --template poster --paper a4 --bleed 3mm --crop-marks --title Golomb";

/// It has `press.icc`, which is FOGRA39, and two logos with soft edges.
fn with_profile() -> Dir {
    let dir = Dir::new();
    std::fs::copy(dir.tool("kpsewhich FOGRA39L_coated.icc").text().trim(), dir.path("press.icc"))
        .unwrap();
    image::RgbaImage::from_fn(300, 300, |x, y| image::Rgba([x as u8, y as u8, 90, x as u8]))
        .save(dir.path("logo.png"))
        .unwrap();
    dir.write("logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4" cy="4" r="4" fill="teal" fill-opacity=".5"/></svg>"#);
    dir
}

/// The share of the first page that has each ink.
fn coverage(dir: &Dir, file: &str) -> Vec<f64> {
    let report =
        dir.tool(&format!("gs -q -dSAFER -dEPSCrop -r100 -sDEVICE=inkcov -o - {file}")).text();
    report.split_whitespace().take(4).map(|share| share.parse().unwrap()).collect()
}

#[test]
fn gray_and_neutral_pictures_take_black_ink_alone() {
    let dir = with_profile();
    for (line, is_colored) in [
        ("render -k 3 --template paper --caption Color".to_owned(), true),
        ("steps -k 3 --template paper-gray --labels number --caption Gray".to_owned(), false),
        ("render -k 3 --style hatch --caption Hatched".to_owned(), false),
        ("render -k 3 --palette grayscale --style relief --paper a5".to_owned(), false),
        (format!("{POSTER} --gray --logo logo.png"), false),
        (format!("{POSTER} --gray --logo logo.png --cmyk press.icc"), false),
        (format!("{POSTER} --cmyk press.icc"), true),
    ] {
        for file in ["a.pdf", "a.eps"] {
            dir.run(&format!("{line} -o {file}")).ok();
            let inks = coverage(&dir, file);
            assert!(
                inks[3] > 0.0 && inks[..3].iter().all(|&share| (share > 0.0) == is_colored),
                "{line} {file}: {inks:?}"
            );
        }
    }
}

/// The inks of `file` as libtiff decodes it, or as Ghostscript separates it at 72 dpi.
fn separated(dir: &Dir, file: &str) -> Pixels {
    if file.ends_with(".tif") {
        dir.tool(&format!("tiffcp -c none {file} plain.tif"));
    } else {
        dir.tool(&format!("gs -q -dSAFER -dEPSCrop -r72 -sDEVICE=tiff32nc -o plain.tif {file}"));
    }
    Pixels::tiff(&dir.read("plain.tif"))
}

#[test]
fn inks_agree_with_little_cms_and_text_has_only_black() {
    let dir = with_profile();
    let mut worst = 0.0f64;
    for (palette, file) in [
        ("dusk", "a.pdf"),
        ("kiln", "a.eps"),
        ("okabe-ito", "a.tif"),
        ("tol-muted", "a.tif"),
        ("red,lime,cyan,magenta,yellow,gray,#336,#eee", "a.tif"),
    ] {
        let line = format!(
            "render -k 4 --cell 20 --margin 0 --dpi 72 --border 2 --scheme shuffle --palette {palette} --caption 'Black text' --font-size 19"
        );
        dir.run(&format!("{line} -o a.png")).ok();
        dir.run(&format!("{line} --cmyk press.icc -o {file}")).ok();
        let (screen, inks) = (Pixels::png(&dir.read("a.png")), separated(&dir, file));
        assert_eq!(screen.size().0, 320);
        // The first cell is the defect, which is near black.
        let centers: Vec<(u32, u32)> =
            (1..256).map(|cell| (cell % 16 * 20 + 10, cell / 16 * 20 + 10)).collect();
        let colors: String = centers
            .iter()
            .map(|&(x, y)| screen.at(x, y))
            .map(|[r, g, b, _]| format!("{r} {g} {b}\n"))
            .collect();
        dir.write("colors.txt", colors);
        let expected =
            dir.shell("transicc -n -t1 -i '*sRGB' -o press.icc < colors.txt").ok().text();
        let expected: Vec<f64> =
            expected.split_whitespace().map(|percent| percent.parse().unwrap()).collect();
        assert_eq!(expected.len(), 4 * centers.len());
        let found = centers.iter().flat_map(|&(x, y)| inks.at(x, y));
        worst = found
            .zip(expected)
            .map(|(ink, percent)| (f64::from(ink) / 2.55 - percent).abs())
            .fold(worst, f64::max);

        let text = inks.part(0, 325, 320, inks.size().1 - 325).colors();
        assert!(
            text.contains(&[0, 0, 0, 255]) && text.iter().all(|ink| ink[..3] == [0; 3]),
            "{file}"
        );
        assert_eq!(inks.at(160, 50), [0, 0, 0, 255], "{file}");
    }
    println!("the largest difference is {worst:.1} points");
    assert!(worst <= 4.0, "{worst}");
}

#[test]
fn the_pdf_keeps_each_rule_of_pdfx_4_that_can_be_checked() {
    let dir = with_profile();
    for line in [
        format!("{POSTER} --logo logo.png"),
        format!("{POSTER} --logo logo.svg --style relief"),
        "steps -k 2 --pages --title '<A> & ü'".to_owned(),
        format!("{POSTER} --split-onto a5"),
    ] {
        dir.run(&format!("{line} --cmyk press.icc -o a.pdf")).ok();
        dir.tool("qpdf --check a.pdf");
        assert!(dir.read("a.pdf").starts_with(b"%PDF-1.6"));
        let json: Value =
            serde_json::from_slice(&dir.tool("qpdf --json=2 --json-key=qpdf a.pdf").stdout)
                .unwrap();
        let objects = json["qpdf"][1].as_object().unwrap();
        let follow = |reference: &Value| &objects[&format!("obj:{}", reference.as_str().unwrap())];
        let stream = |reference: &Value| {
            dir.tool(&format!(
                "qpdf --show-object={} --filtered-stream-data a.pdf",
                reference.as_str().unwrap().split(' ').next().unwrap()
            ))
            .stdout
        };
        let trailer = &objects["trailer"]["value"];
        let (catalog, info) =
            (&follow(&trailer["/Root"])["value"], &follow(&trailer["/Info"])["value"]);
        assert!(trailer["/ID"].is_array() && trailer["/Encrypt"].is_null());

        let [intent] = &catalog["/OutputIntents"].as_array().unwrap()[..] else {
            panic!("{catalog}")
        };
        assert!(
            intent["/S"] == "/GTS_PDFX"
                && intent["/OutputConditionIdentifier"].is_string()
                && intent["/Info"].is_string()
        );
        assert_eq!(follow(&intent["/DestOutputProfile"])["stream"]["dict"]["/N"], 4);
        assert!(stream(&intent["/DestOutputProfile"]) == dir.read("press.icc"));

        assert!(follow(&catalog["/Metadata"])["stream"]["dict"]["/Filter"].is_null());
        let xmp = String::from_utf8(stream(&catalog["/Metadata"])).unwrap();
        let xmp = resvg::usvg::roxmltree::Document::parse(&xmp).unwrap();
        let property = |name: &str| -> String {
            let element =
                xmp.descendants().find(|node| node.tag_name().name() == name).expect(name);
            element
                .descendants()
                .filter(|node| node.is_text())
                .filter_map(|node| node.text())
                .collect()
        };
        assert!(
            property("GTS_PDFXVersion") == "PDF/X-4"
                && property("Trapped") == "False"
                && info["/Trapped"] == "/False"
        );
        assert_eq!(info["/Title"], format!("u:{}", property("title")));
        assert!(
            ["DocumentID", "VersionID", "RenditionClass", "MetadataDate"]
                .iter()
                .all(|name| !property(name).is_empty())
        );
        for (key, name) in [("/CreationDate", "CreateDate"), ("/ModDate", "ModifyDate")] {
            assert_eq!(info[key], format!("u:D:{}", property(name).replace(['-', ':', 'T'], "")));
        }

        for page in objects
            .values()
            .map(|object| &object["value"])
            .filter(|value| value["/Type"] == "/Page")
        {
            let [media, bleed, trim] = ["/MediaBox", "/BleedBox", "/TrimBox"]
                .map(|name| [0, 1, 2, 3].map(|at| page[name][at].as_f64().unwrap()));
            let holds = |outer: [f64; 4], inner: [f64; 4]| {
                outer[0] <= inner[0]
                    && outer[1] <= inner[1]
                    && outer[2] >= inner[2]
                    && outer[3] >= inner[3]
            };
            assert!(
                holds(media, bleed)
                    && holds(bleed, trim)
                    && page["/ArtBox"].is_null()
                    && page["/Annots"].is_null()
            );
            assert_eq!(page["/Group"]["/CS"] == "/DeviceCMYK", line.contains("--logo"));
        }
        dir.tool("qpdf --qdf --object-streams=disable a.pdf plain.pdf");
        let plain = String::from_utf8_lossy(&dir.read("plain.pdf")).into_owned();
        for forbidden in [
            "/DeviceRGB",
            "/DefaultRGB",
            "/CalRGB",
            "/ICCBased",
            " rg\n",
            " RG\n",
            "/JavaScript",
            "/OpenAction",
            "/TR ",
            "/LZWDecode",
        ] {
            assert!(!plain.contains(forbidden), "{line}: {forbidden}");
        }
        assert!(plain.contains(" k\n"));
        let fonts = dir.tool("pdffonts a.pdf").text();
        assert!(
            fonts.lines().count() > 2
                && fonts.lines().skip(2).all(|font| font.contains("yes yes yes")),
            "{fonts}"
        );
    }
}

#[test]
fn preflight_reports_ink_and_shift_and_neighbors_that_stay_apart() {
    let dir = with_profile();
    let preflight = |palette: &str| {
        dir.run(&format!(
            "render -k 7 --scheme nested --palette {palette} --paper a2 --cmyk press.icc --dry-run"
        ))
        .ok()
    };
    let aurora = preflight("aurora");
    let number = |report: &str, name: &str, before: &str, after: char| -> f64 {
        let line = report.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_once(before).unwrap().1.trim().split(after).next().unwrap().parse().unwrap()
    };
    assert!(
        (250.0..=335.0).contains(&number(&aurora.text(), "greatest ink", ":", '%')),
        "{}",
        aurora.text()
    );
    assert!(
        (8.0..15.0).contains(&number(&aurora.text(), "largest shift", "CIEDE2000", ')')),
        "{}",
        aurora.text()
    );
    for run in [aurora, preflight("ember"), preflight("dusk")] {
        assert!(
            run.stderr.is_empty() && number(&run.text(), "in print", "CIEDE2000", ')') >= 4.0,
            "{run:?}"
        );
    }
}

#[test]
fn the_sheets_join_into_the_whole_picture() {
    let dir = Dir::new();
    let line = "render -k 6 --defect 20,41 --template poster --paper 500x700mm --title Golomb";
    dir.run(&format!("{line} -o whole.pdf")).ok();
    dir.run(&format!("{line} --split-onto a4 --overlap 15mm -o a.pdf")).ok();
    dir.tool("qpdf --check a.pdf");
    let instructions = dir.tool("pdftotext -l 1 a.pdf -").text();
    assert!(instructions.contains("9 sheets for a page of 500 × 700 mm"), "{instructions}");
    // Two pixels a millimeter. A sheet shows 186 x 273 mm.
    dir.tool("mutool draw -q -r 50.8 -o whole.png whole.pdf");
    dir.tool("mutool draw -q -r 50.8 -o sheet%d.png a.pdf");
    let mut joined = image::RgbaImage::new(1000, 1400);
    for (row, col) in (0..3).flat_map(|row| (0..3).map(move |col| (row, col))) {
        let page = 2 + 3 * row + col;
        let cut = Pixels::png(&dir.read(&format!("sheet{page}.png"))).part(24, 24, 372, 546);
        image::imageops::replace(&mut joined, &cut.0, col * 342, row * 516);
        let name = format!(
            "{}{}: row {} of 3, column {} of 3",
            char::from(b'A' + row as u8),
            col + 1,
            row + 1,
            col + 1
        );
        assert!(dir.tool(&format!("pdftotext -f {page} -l {page} a.pdf -")).text().contains(&name));
    }
    assert_eq!(
        Pixels(joined).share_unlike_from_afar(&Pixels::png(&dir.read("whole.png")), 4, 24),
        0.0
    );
}

#[test]
fn ghostscripts_formula_is_refused_with_the_true_reason() {
    Dir::new()
        .run("render -k 2 --cmyk /usr/share/color/icc/ghostscript/ps_cmyk.icc -o a.pdf")
        .ends(2, &["from XYZ through a matrix", "ask the shop"]);
}
