/** Runs Rust jobs in a child process, on Hadoop's own Pipes classes. */
@InterfaceAudience.Private
package org.jni.internal.pipes;

import org.apache.hadoop.classification.InterfaceAudience;
