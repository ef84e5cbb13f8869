//! The same jobs as a Hadoop Pipes executable, for `hadoop-jni run --pipes`.

fn main() -> std::process::ExitCode {
    hadoop_jni::pipes::main(JNITest::exports)
}
