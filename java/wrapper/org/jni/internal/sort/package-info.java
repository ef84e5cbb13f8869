/** Spills, fetches and merges: the files and threads around Rust's sort. */
@InterfaceAudience.Private
package org.jni.internal.sort;

import org.apache.hadoop.classification.InterfaceAudience;
