/** A task's input, as streams for Rust. */
@InterfaceAudience.Private
package org.jni.internal.read;

import org.apache.hadoop.classification.InterfaceAudience;
