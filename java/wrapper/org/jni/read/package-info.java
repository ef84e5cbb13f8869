/** Internal: a task's input, as streams for Rust. */
package org.jni.read;
