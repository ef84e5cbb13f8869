/** What crosses JNI: one bridge for each library, handles, messages and blocks. */
@InterfaceAudience.Private
package org.jni.internal.bridge;

import org.apache.hadoop.classification.InterfaceAudience;
