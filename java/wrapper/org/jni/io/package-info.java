/** Internal: Writables to and from the blocks of bytes that cross JNI. */
package org.jni.io;
