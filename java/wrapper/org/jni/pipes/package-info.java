/** Runs Rust jobs in a child process, on Hadoop's own Pipes classes. It loads no library. */
package org.jni.pipes;
