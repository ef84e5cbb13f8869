fn main() {
    cc::Build::new()
        .cpp(true)
        .file("src/letters.cpp")
        .compile("letters");
}
