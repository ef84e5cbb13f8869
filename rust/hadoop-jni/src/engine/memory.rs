//! Hints that make large, randomly read tables faster. None changes a result.
#![allow(unsafe_code, reason = "the standard library has no safe form of these hints")]

/// Starts loading `items[index]` into the cache. The index may be out of range.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    fetch(items.as_ptr().wrapping_add(index).cast());
}

#[inline(always)]
fn fetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and SSE is part of baseline x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever the address, and changes no register.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// Like [`prefetch`], for an item that may lie across two cache lines.
#[inline(always)]
pub fn prefetch_whole<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index).cast::<u8>();
    fetch(item);
    fetch(item.wrapping_add(size_of::<T>() - 1));
}

/// Asks Linux for huge pages behind `table`, which saves page faults and address translations.
pub fn prefer_huge_pages<T>(table: &Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = table.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length =
        (table.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies inside the vector's allocation, and this advice leaves its contents alone.
        unsafe {
            libc::madvise(start.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE);
        }
    }
}
