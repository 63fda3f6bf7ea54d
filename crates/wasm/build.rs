//! Gives the module's own stack the size that `base::limits` counts on. Pages are only touched when used.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it == "wasm") {
        println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 64 << 20);
    }
}
