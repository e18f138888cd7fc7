//! Draws the console's RGB565 picture through a display shader.

use anyhow::bail;
use prometeu_machine::{HEIGHT, WIDTH};
use wgpu::naga;

use super::Placement;

const PRELUDE: &str = include_str!("../../shaders/picture.wgsl");
const EXTENT: wgpu::Extent3d = wgpu::Extent3d { width: WIDTH as u32, height: HEIGHT as u32, depth_or_array_layers: 1 };

/// The picture's texture, and the shader that shows it.
pub struct PicturePass {
    texture: wgpu::Texture,
    uniforms: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    layout: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
    pipeline: Option<wgpu::RenderPipeline>,
}

impl PicturePass {
    /// Prepares to draw to targets of `format`. It draws nothing until it has a shader.
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("picture"),
            size: EXTENT,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R16Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("screen"),
            size: size_of::<[f32; 4]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let words = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let screen = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(uniforms.size()),
        };
        let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[entry(0, words), entry(1, screen)],
        });
        let view = texture.create_view(&Default::default());
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &group,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: uniforms.as_entire_binding() },
            ],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&group)],
            ..Default::default()
        });
        Self { texture, uniforms, bindings, layout, format, pipeline: None }
    }

    /// Switches to a display shader. After an error, which starts with `name` and the line, the old one stays.
    pub fn set_shader(&mut self, device: &wgpu::Device, name: &str, source: &str) -> anyhow::Result<()> {
        // The prelude comes last so that line numbers are the author's.
        let source = format!("{source}\n{PRELUDE}");
        check(name, &source)?;
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(name),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("vertex_main"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(if self.format.is_srgb() { "fragment_linear" } else { "fragment_main" }),
                compilation_options: Default::default(),
                targets: &[Some(self.format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        if let Some(error) = pollster::block_on(scope.pop()) {
            bail!("{name}: {error}");
        }
        self.pipeline = Some(pipeline);
        Ok(())
    }

    /// Draws `pixels` at `placement`. `time` is the cart's, in seconds.
    pub fn draw(&self, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, pixels: &[u16], at: Placement, time: f32) {
        let Some(pipeline) = &self.pipeline else { return };
        let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(2 * EXTENT.width), ..Default::default() };
        queue.write_texture(self.texture.as_image_copy(), bytemuck::cast_slice(pixels), rows, EXTENT);
        queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&[at.origin.x, at.origin.y, at.scale, time]));
        let rect = at.rect();
        pass.set_viewport(rect.left(), rect.top(), rect.width(), rect.height(), 0.0, 1.0);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

/// wgpu's own report of a syntax error is a page long; this gives one line.
fn check(name: &str, source: &str) -> anyhow::Result<()> {
    let Err(error) = naga::front::wgsl::parse_str(source) else { return Ok(()) };
    match error.location(source).filter(|at| (at.offset as usize) < source.len() - PRELUDE.len()) {
        Some(at) => bail!("{name}:{}: {}", at.line_number, error.message()),
        None => bail!("{name}: {}; it must define `fn display(position: vec2f) -> vec3f`", error.message()),
    }
}
