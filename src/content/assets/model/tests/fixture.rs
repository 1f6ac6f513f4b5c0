//! Builds small glTF files for tests.

use base64::Engine;
use serde_json::{Value, json};

use crate::content::Model;

pub struct GltfFixture {
    pub json: Value,
}

impl GltfFixture {
    /// The file has no scene, so every node is visible.
    pub fn new(nodes: Value) -> Self {
        let lists = json!({ "buffers": [], "bufferViews": [], "accessors": [], "meshes": [], "animations": [] });
        let mut fixture = Self { json: lists };
        fixture.json["asset"] = json!({ "version": "2.0" });
        fixture.json["nodes"] = nodes;
        fixture
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// Adds a buffer view of these bytes, and returns its index.
    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let data = base64::engine::general_purpose::STANDARD.encode(bytes);
        let uri = format!("data:application/octet-stream;base64,{data}");
        let buffer = self.push("buffers", json!({ "byteLength": bytes.len(), "uri": uri }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let view = self.view(bytemuck::cast_slice(rows.as_flattened()));
        self.push("accessors", json!({ "bufferView": view, "componentType": 5126, "count": rows.len(), "type": shape }))
    }

    /// Adds a mesh of unindexed triangles, and returns its index.
    pub fn mesh(&mut self, positions: &[[f32; 3]]) -> usize {
        let positions = self.floats(positions);
        self.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions } }] }))
    }

    /// Gives the newest mesh a set of joints and weights.
    pub fn add_weights(&mut self, set: usize, joints: &[[u8; 4]], weights: &[[f32; 4]]) {
        let view = self.view(joints.as_flattened());
        let joints = self.push("accessors", json!({ "bufferView": view, "componentType": 5121, "count": joints.len(), "type": "VEC4" }));
        let weights = self.floats(weights);
        let mesh = self.json["meshes"].as_array_mut().unwrap().last_mut().unwrap();
        let attributes = &mut mesh["primitives"][0]["attributes"];
        attributes[format!("JOINTS_{set}")] = joints.into();
        attributes[format!("WEIGHTS_{set}")] = weights.into();
    }

    /// Gives the first mesh a vertex attribute.
    pub fn attribute<const N: usize>(&mut self, name: &str, rows: &[[f32; N]]) {
        self.json["meshes"][0]["primitives"][0]["attributes"][name] = self.floats(rows).into();
    }

    /// Gives the first mesh a material.
    pub fn material(&mut self, material: Value) {
        self.json["materials"] = json!([material]);
        self.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    }

    /// Makes texture 0 one row of pixels.
    pub fn texture(&mut self, pixels: &[[u8; 4]]) {
        let row = image::RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
        let mut png = std::io::Cursor::new(Vec::new());
        row.write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.json["images"] = json!([{ "bufferView": self.view(png.get_ref()) }]);
        self.json["textures"] = json!([{ "source": 0 }]);
    }

    /// Gives a node GPU instances with one attribute.
    pub fn instances<const N: usize>(&mut self, node: usize, name: &str, rows: &[[f32; N]]) {
        self.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][name] =
            self.floats(rows).into();
    }

    /// As [`Self::animate`], for the first clip, with `KHR_animation_pointer`.
    pub fn animate_pointer<const N: usize>(&mut self, pointer: &str, keys: &[(f32, [f32; N])]) {
        self.animate("pointers", 0, "", keys);
        let channels = self.json["animations"][0]["channels"].as_array_mut().unwrap();
        channels.last_mut().unwrap()["target"] = json!({
            "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } },
        });
    }

    /// Adds linear keys to the named clip, making the clip if it is new.
    pub fn animate<const N: usize>(
        &mut self,
        clip: &str,
        node: usize,
        path: &str,
        keys: &[(f32, [f32; N])],
    ) {
        let input = self.floats(&keys.iter().map(|key| [key.0]).collect::<Vec<_>>());
        let output = self.floats(&keys.iter().map(|key| key.1).collect::<Vec<_>>());
        let existing = self.json["animations"]
            .as_array()
            .unwrap()
            .iter()
            .position(|animation| animation["name"] == clip);
        let index = existing.unwrap_or_else(|| {
            self.push("animations", json!({ "name": clip, "samplers": [], "channels": [] }))
        });
        let animation = &mut self.json["animations"][index];
        let samplers = animation["samplers"].as_array_mut().unwrap();
        samplers.push(json!({ "input": input, "output": output }));
        let channel =
            json!({ "sampler": samplers.len() - 1, "target": { "node": node, "path": path } });
        animation["channels"].as_array_mut().unwrap().push(channel);
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.json.to_string().into_bytes()
    }

    pub fn parse(&self) -> Result<Model, String> {
        Model::parse(&self.bytes(), &mut |name| Err(format!("no file `{name}`")))
    }
}
