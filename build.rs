fn main() {
    // The cases are embedded, and Cargo does not otherwise notice a new one.
    println!("cargo::rerun-if-changed=cases");
}
