/** Rust's output, handed to Hadoop. */
@InterfaceAudience.Private
package org.jni.internal.write;

import org.apache.hadoop.classification.InterfaceAudience;
