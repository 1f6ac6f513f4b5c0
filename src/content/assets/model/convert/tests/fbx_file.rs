//! Writes small FBX files, in either form, from a tree of `[name, values, children]`.
//!
//! An array value is written as `{ "d": [..] }`, with FBX's letter for its type.

use base64::Engine;
use serde_json::{Value, json};

const VERSION: u32 = 7400;
const TICKS_PER_SECOND: i64 = 46_186_158_000;

pub struct FbxFile {
    /// The nodes `GlobalSettings`, `Objects` and `Connections`.
    pub tree: Value,
}

impl FbxFile {
    /// An empty scene in centimetres, with +Y up.
    pub fn new() -> Self {
        let settings = properties(json!({ "UnitScaleFactor": [1.0] }));
        let tree = json!([
            ["GlobalSettings", [], [settings]],
            ["Objects", [], []],
            ["Connections", [], []]
        ]);
        Self { tree }
    }

    pub fn set_settings(&mut self, settings: Value) {
        self.tree[0][2] = json!([properties(settings)]);
    }

    /// Adds an object with these properties and other children, and returns its id.
    pub fn add(
        &mut self,
        [kind, name, subkind]: [&str; 3],
        values: Value,
        mut children: Value,
    ) -> i64 {
        children.as_array_mut().unwrap().push(properties(values));
        let objects = self.tree[1][2].as_array_mut().unwrap();
        let id = 100 + objects.len() as i64;
        objects.push(json!([kind, [id, format!("{kind}::{name}"), subkind], children]));
        id
    }

    /// Connects an object to another, or to one of its properties. The scene's root is 0.
    pub fn connect(&mut self, child: i64, parent: i64, property: &str) {
        let values = match property {
            "" => json!(["OO", child, parent]),
            _ => json!(["OP", child, parent, property]),
        };
        self.tree[2][2].as_array_mut().unwrap().push(json!(["C", values, []]));
    }

    pub fn node(&mut self, name: &str, parent: i64, values: Value) -> i64 {
        let node = self.add(["Model", name, "Null"], values, json!([]));
        self.connect(node, parent, "");
        node
    }

    /// Adds a take with linear keys at 0 and 1 s on one channel of a property.
    pub fn take(
        &mut self,
        name: &str,
        target: i64,
        [property, channel]: [&str; 2],
        keys: [f64; 2],
    ) {
        let take = self.add(["AnimationStack", name, ""], json!({}), json!([]));
        let layer = self.add(["AnimationLayer", "Base", ""], json!({}), json!([]));
        let value = self.add(["AnimationCurveNode", "", ""], json!({ channel: [0.0] }), json!([]));
        let curve = json!([
            ["KeyTime", [{ "l": [0, TICKS_PER_SECOND] }], []],
            ["KeyValueFloat", [{ "f": keys }], []],
            ["KeyAttrFlags", [{ "i": [4] }], []],
            ["KeyAttrDataFloat", [{ "f": [0, 0, 0, 0] }], []],
            ["KeyAttrRefCount", [{ "i": [2] }], []],
        ]);
        let curve = self.add(["AnimationCurve", "", ""], json!({}), curve);
        for (child, parent, property) in [
            (layer, take, ""),
            (value, layer, ""),
            (value, target, property),
            (curve, value, channel),
        ] {
            self.connect(child, parent, property);
        }
    }

    pub fn ascii(&self) -> Vec<u8> {
        let mut text = "; FBX 7.4.0 project file\n".to_owned();
        items(&self.tree).iter().for_each(|node| write_text(node, &mut text));
        text.into_bytes()
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut bytes = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &VERSION.to_le_bytes()].concat();
        write_nodes(&self.tree, &mut bytes);
        bytes
    }
}

/// `values` has a list for each property.
fn properties(values: Value) -> Value {
    let row = |(name, values): (&String, &Value)| {
        let head = [name.as_str(), "", "", ""].map(Value::from);
        json!(["P", ([&head[..], items(values)].concat()), []])
    };
    json!(["Properties70", [], Vec::from_iter(values.as_object().unwrap().iter().map(row))])
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn array(value: &Value) -> Option<(u8, &[Value])> {
    let (kind, values) = value.as_object()?.iter().next()?;
    Some((kind.as_bytes()[0], items(values)))
}

fn raw_bytes(values: &[Value]) -> Vec<u8> {
    values.iter().map(|value| value.as_u64().unwrap_or(0) as u8).collect()
}

fn write_text(node: &Value, text: &mut String) {
    let list = |values: &mut dyn Iterator<Item = String>| Vec::from_iter(values).join(",");
    let value = |value: &Value| match array(value) {
        Some((b'R', bytes)) => {
            format!(",\"{}\"", base64::engine::general_purpose::STANDARD.encode(raw_bytes(bytes)))
        }
        Some((_, all)) => {
            format!("*{} {{\na: {}\n}}", all.len(), list(&mut all.iter().map(Value::to_string)))
        }
        None => value.as_str().map_or(value.to_string(), |text| format!("\"{text}\"")),
    };
    let name = node[0].as_str().unwrap_or("X");
    text.push_str(&format!("{name}: {}", list(&mut items(&node[1]).iter().map(value))));
    if !items(&node[2]).is_empty() || items(&node[1]).is_empty() {
        text.push_str(" {\n");
        items(&node[2]).iter().for_each(|child| write_text(child, text));
        text.push('}');
    }
    text.push('\n');
}

fn write_nodes(nodes: &Value, bytes: &mut Vec<u8>) {
    for node in items(nodes) {
        let (start, name) = (bytes.len(), node[0].as_str().unwrap_or("X"));
        let values = Vec::from_iter(items(&node[1]).iter().flat_map(binary_value));
        bytes.extend(
            [0, items(&node[1]).len(), values.len()].map(|it| (it as u32).to_le_bytes()).concat(),
        );
        bytes.extend([&[name.len() as u8], name.as_bytes(), &values].concat());
        if !items(&node[2]).is_empty() {
            write_nodes(&node[2], bytes);
        }
        let end = (bytes.len() as u32).to_le_bytes();
        bytes[start..start + 4].copy_from_slice(&end);
    }
    bytes.extend([0; 13]);
}

/// Arrays are compressed. One that has a `stated_count` claims that many elements.
fn binary_value(value: &Value) -> Vec<u8> {
    let sized =
        |kind: u8, data: &[u8]| [&[kind][..], &(data.len() as u32).to_le_bytes(), data].concat();
    let number = |kind: u8, value: &Value| {
        let real = value.as_f64().unwrap_or(0.0);
        match kind {
            b'i' => (real as i32).to_le_bytes().to_vec(),
            b'l' => (real as i64).to_le_bytes().to_vec(),
            b'f' => (real as f32).to_le_bytes().to_vec(),
            _ => real.to_le_bytes().to_vec(),
        }
    };
    match (array(value), value.as_str()) {
        (Some((b'R', bytes)), _) => sized(b'R', &raw_bytes(bytes)),
        (Some((kind, all)), _) => {
            let data = Vec::from_iter(all.iter().flat_map(|value| number(kind, value)));
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(&data, 1);
            let count = value["stated_count"].as_u64().map_or(all.len(), |count| count as usize);
            let header = [count, 1, packed.len()].map(|it| (it as u32).to_le_bytes()).concat();
            [&[kind][..], &header, &packed].concat()
        }
        (_, Some(text)) => match text.split_once("::") {
            Some((kind, name)) => sized(b'S', format!("{name}\0\x01{kind}").as_bytes()),
            None => sized(b'S', text.as_bytes()),
        },
        _ if value.is_i64() => [vec![b'L'], number(b'l', value)].concat(),
        _ => [vec![b'D'], number(b'd', value)].concat(),
    }
}
