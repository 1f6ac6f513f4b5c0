//! Lays the panels out as tabs along the window's edges.

use egui::{Align, CursorIcon, Frame, Rect, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::layout::{Layout, Place, Side};
use super::panel::{Bench, Tab};

/// Points across the smallest dock, and the most of the room left that one may take.
const MIN_SIZE: f32 = 90.0;
const MAX_SHARE: f32 = 0.7;
const GRIP: f32 = 6.0;
const GAP: f32 = 5.0;

pub struct Docks {
    pub tabs: Vec<Tab>,
    /// Kept out of the layout until the drag ends, so that the file is written once.
    dragged: Option<(Side, f32)>,
}

impl Docks {
    pub fn new(tabs: Vec<Tab>) -> Self {
        Self { tabs, dragged: None }
    }

    pub fn show(&mut self, root: &mut Ui, layout: &mut Layout, bench: &mut Bench) {
        self.tabs.iter_mut().for_each(|tab| tab.was_open = tab.place(layout).open);
        for side in Side::ALL {
            let places = self.tabs.iter().map(|tab| tab.place(layout));
            match places.filter(|place| place.side == side).map(|place| place.open).max() {
                Some(true) => self.show_open(root, side, layout, bench),
                Some(false) => self.show_folded(root, side, layout),
                None => {}
            }
        }
    }

    fn show_open(&mut self, root: &mut Ui, side: Side, layout: &mut Layout, bench: &mut Bench) {
        let room = root.available_rect_before_wrap();
        let most = MAX_SHARE * if side == Side::Bottom { room.height() } else { room.width() };
        let dragged = self.dragged.filter(|(own, _)| *own == side).map(|(_, size)| size);
        let size = dragged.unwrap_or(layout.size(side)).min(most).max(MIN_SIZE);
        let dock = match side {
            Side::Bottom => egui::Panel::bottom("bottom"),
            Side::Left => egui::Panel::left("left"),
            Side::Right => egui::Panel::right("right"),
        };
        let shown = dock.resizable(false).exact_size(size).frame(frame(root)).show(root, |ui| {
            ui.horizontal_wrapped(|ui| self.show_titles(ui, side, layout));
            ui.add(egui::Separator::default().spacing(3.0));
            self.show_panels(ui, side, layout, bench);
        });
        self.resize(root, side, shown.response.rect, layout);
    }

    /// With nothing open, a dock is only its titles, in a corner.
    fn show_folded(&mut self, root: &mut Ui, side: Side, layout: &mut Layout) {
        let room = root.available_rect_before_wrap();
        if side == Side::Bottom {
            egui::Panel::bottom("folded").frame(frame(root)).show(root, |ui| {
                ui.horizontal_wrapped(|ui| self.show_titles(ui, side, layout));
            });
            return;
        }
        let corner = match side {
            Side::Left => egui::Align2::LEFT_TOP,
            _ => egui::Align2::RIGHT_TOP,
        };
        let area = egui::Area::new(egui::Id::unique(("folded", side as u8)));
        area.pivot(corner).fixed_pos(corner.pos_in_rect(&room)).show(root.ctx(), |ui| {
            frame(ui).show(ui, |ui| ui.horizontal(|ui| self.show_titles(ui, side, layout)));
        });
    }

    fn show_titles(&self, ui: &mut Ui, side: Side, layout: &mut Layout) {
        let own: Vec<_> = self.tabs.iter().filter(|tab| tab.place(layout).side == side).collect();
        for tab in &own {
            let was_open = tab.place(layout).open;
            let title = ui
                .selectable_label(was_open, tab.title)
                .on_hover_text("Shift-click to open it beside the others. Right-click to move it.");
            if title.clicked() {
                if !was_open && !ui.input(|input| input.modifiers.shift) {
                    layout.panels.extend(own.iter().map(|other| (other.title.into(), side.shut())));
                }
                layout.panels.insert(tab.title.into(), Place { side, open: !was_open });
            }
            title.context_menu(|ui| {
                for to in Side::ALL.into_iter().filter(|&to| to != side) {
                    if ui
                        .button(format!("Move to the {}", format!("{to:?}").to_lowercase()))
                        .clicked()
                    {
                        layout.panels.insert(tab.title.into(), to.open());
                    }
                }
            });
        }
    }

    /// Open panels share their dock equally.
    fn show_panels(&mut self, ui: &mut Ui, side: Side, layout: &Layout, bench: &mut Bench) {
        let open: Vec<_> =
            self.tabs.iter_mut().filter(|tab| tab.place(layout) == side.open()).collect();
        let room = ui.available_rect_before_wrap();
        let along = if side == Side::Bottom { vec2(1.0, 0.0) } else { vec2(0.0, 1.0) };
        let stride = (room.size() + along * 2.0 * GAP) * along / open.len() as f32;
        let size = room.size() * along.yx() + stride - along * 2.0 * GAP;
        for (index, Tab { title, panel, .. }) in open.into_iter().enumerate() {
            let rect =
                Rect::from_min_size(room.min + stride * index as f32, size.max(egui::Vec2::ZERO));
            if index > 0 {
                let start = rect.min - along * GAP;
                let stroke = ui.visuals().widgets.noninteractive.bg_stroke;
                ui.painter().line_segment([start, start + size * along.yx()], stroke);
            }
            let builder = UiBuilder::new().id_salt(*title).max_rect(rect);
            let mut own = ui.new_child(builder.layout(egui::Layout::top_down(Align::Min)));
            own.shrink_clip_rect(rect.expand(2.0));
            match panel.scrolls() {
                true => drop(
                    ScrollArea::both().auto_shrink(false).show(&mut own, |ui| panel.ui(ui, bench)),
                ),
                false => panel.ui(&mut own, bench),
            }
        }
        ui.expand_to_include_rect(room);
    }

    fn resize(&mut self, root: &Ui, side: Side, dock: Rect, layout: &mut Layout) {
        let (edge, cursor) = match side {
            Side::Bottom => (dock.with_max_y(dock.top()), CursorIcon::ResizeVertical),
            Side::Left => (dock.with_min_x(dock.right()), CursorIcon::ResizeHorizontal),
            Side::Right => (dock.with_max_x(dock.left()), CursorIcon::ResizeHorizontal),
        };
        let id = egui::Id::unique(("grip", side as u8));
        let grip =
            root.interact(edge.expand(GRIP / 2.0), id, Sense::drag()).on_hover_cursor(cursor);
        let Some(at) = grip.interact_pointer_pos() else { return };
        let size = match side {
            Side::Bottom => dock.bottom() - at.y,
            Side::Left => at.x - dock.left(),
            Side::Right => dock.right() - at.x,
        };
        self.dragged = grip.dragged().then_some((side, size));
        if grip.drag_stopped() {
            layout.sizes.insert(side, size as u16);
        }
    }
}

pub fn frame(ui: &Ui) -> Frame {
    Frame::new()
        .inner_margin(4)
        .fill(egui::Color32::from_rgb(22, 23, 27))
        .stroke(ui.visuals().window_stroke)
}
