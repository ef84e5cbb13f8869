/** Finds a library and links it. */
@InterfaceAudience.Private
package org.jni.internal.load;

import org.apache.hadoop.classification.InterfaceAudience;
