use std::hint::black_box;

/// Runs `body` on an aligned stack. Old i386 engines align to 4 bytes, which crashes SSE code.
#[inline(always)]
pub fn aligned<R>(body: impl FnOnce() -> R) -> R {
    #[repr(align(32))]
    struct Anchor(#[allow(dead_code)] u8);

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    if !cfg!(target_arch = "x86") {
        return body();
    }
    let anchor = Anchor(0);
    black_box(&anchor);
    let result = outlined(body);
    black_box(&anchor);
    result
}
