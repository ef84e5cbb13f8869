//! The same jobs as a Hadoop Pipes executable.

fn main() -> std::process::ExitCode {
    hadoop_jni::pipes::main(peers::exports)
}
