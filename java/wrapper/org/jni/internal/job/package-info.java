/** A job's settings and checks, up to its submission. */
@InterfaceAudience.Private
package org.jni.internal.job;

import org.apache.hadoop.classification.InterfaceAudience;
