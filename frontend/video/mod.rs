//! The picture on the GPU.
