//! Opens the device that a window draws with. Only a native program can wait for it.

use super::gpu::Gpu;

#[cfg(not(target_family = "wasm"))]
pub fn open(instance: &wgpu::Instance, surface: &wgpu::Surface) -> Result<Gpu, String> {
    pollster::block_on(Gpu::open(instance, Some(surface)))
}

#[cfg(target_family = "wasm")]
thread_local! {
    static PREPARED: std::cell::Cell<Option<Gpu>> = const { std::cell::Cell::new(None) };
    static IS_ASKING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Call this before the window opens.
#[cfg(target_family = "wasm")]
pub async fn prepare_device() -> Result<(), String> {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    PREPARED.set(Some(Gpu::open(&super::gpu::create_instance(descriptor), None).await?));
    Ok(())
}

/// After a device is lost, this asks for another and fails. A later try finds it ready.
#[cfg(target_family = "wasm")]
pub fn open(_: &wgpu::Instance, _: &wgpu::Surface) -> Result<Gpu, String> {
    PREPARED.take().ok_or_else(|| {
        if !IS_ASKING.replace(true) {
            wasm_bindgen_futures::spawn_local(async {
                prepare_device().await.ok();
                IS_ASKING.set(false);
            });
        }
        "the graphics device was lost; reload the page to go on from your last save".into()
    })
}
