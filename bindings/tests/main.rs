//! The Typst package and the static site, as `bindings/wasm/build` has made them. `bindings/test`
//! builds them and runs this. A missing program fails its tests.

#[expect(dead_code, reason = "the other tests of pages use more of it")]
#[path = "../../tests/outside/chromium.rs"]
mod chromium;
#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/outside/explorer_files.rs"]
mod explorer_files;
#[expect(dead_code, reason = "the other tests of pages use more of it")]
#[path = "../../tests/outside/explorer_visitor.rs"]
mod explorer_visitor;
mod site;
mod typst;
#[expect(dead_code, reason = "the other tests of pages use more of it")]
#[path = "../../tests/outside/visitor.rs"]
mod visitor;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Copies `target/{built}` to the `folder` of `dir`, away from the checkout.
fn copy_built(built: &str, dir: &common::Dir, folder: &str) {
    let files =
        std::fs::read_dir(format!("{ROOT}/target/{built}")).expect("run bindings/wasm/build");
    for file in files.map(Result::unwrap) {
        let name = format!("{folder}/{}", file.file_name().display());
        dir.write(&name, std::fs::read(file.path()).unwrap());
    }
}
