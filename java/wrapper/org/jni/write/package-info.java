/** Internal: Rust's output, handed to Hadoop. */
package org.jni.write;
