/** Internal: the files and fetches behind Rust's sort and merge. */
package org.jni.sort;
