/** The plan of a task, and the code that carries it out. */
@InterfaceAudience.Private
package org.jni.internal.task;

import org.apache.hadoop.classification.InterfaceAudience;
