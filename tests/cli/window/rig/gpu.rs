//! A graphics card that fails on demand.

use crate::sandbox::{Outcome, Sandbox};

pub const ENVIRONMENT: [(&str, &str); 2] = [("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", "./faulty.json")];
pub const DEVICE_LOST: &str = "-4";
pub const SURFACE_LOST: &str = "-1000000000";

/// Builds the driver that [`ENVIRONMENT`] names. A file named after one of its functions then makes that one fail.
pub fn plug_in(sandbox: &Sandbox) {
    sandbox.write("faulty.c", include_str!("faulty_gpu.c"));
    let arguments = "-shared -fPIC faulty.c -o faulty.so -Wl,--no-as-needed -lvulkan_lvp";
    Outcome::of(sandbox.command("cc").args(arguments.split(' '))).success();
    let driver = serde_json::json!({ "library_path": sandbox.path("faulty.so"), "api_version": "1.3.0" });
    sandbox.write("faulty.json", serde_json::json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string());
}
