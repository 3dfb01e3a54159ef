//! Which vector instructions the kernels use.

use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Vectors {
    Portable,
    Avx2,
    Avx512,
}

impl Vectors {
    pub(super) const ALL: [Self; 3] = [Self::Portable, Self::Avx2, Self::Avx512];

    /// The widest that this processor has, unless `GRIDHALL_VECTORS` names narrower ones.
    pub(super) fn chosen() -> Self {
        static CHOSEN: LazyLock<Vectors> = LazyLock::new(|| {
            let widest = match std::env::var("GRIDHALL_VECTORS").as_deref() {
                Ok("portable") => Vectors::Portable,
                Ok("avx2") => Vectors::Avx2,
                _ => Vectors::Avx512,
            };
            let allowed = Vectors::ALL.into_iter().filter(|&vectors| vectors <= widest);
            allowed.filter(|vectors| vectors.is_supported()).max().unwrap_or(Vectors::Portable)
        });
        *CHOSEN
    }

    /// `Avx2` includes BMI1 and POPCNT, and `Avx512` adds BW and VL to those.
    pub(super) fn is_supported(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported()
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        }
    }
}
