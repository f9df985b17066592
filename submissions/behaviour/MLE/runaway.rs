// expect: 64.0 MiB
fn main() {
    let mut kept = Vec::new();
    loop {
        kept.push(vec![1_u8; 1 << 16]);
        std::hint::black_box(&kept);
    }
}
