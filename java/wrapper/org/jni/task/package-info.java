/** Internal: what a task's Rust code may ask, and which routes it takes. */
package org.jni.task;
