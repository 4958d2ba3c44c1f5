//! Each rule and each link.
