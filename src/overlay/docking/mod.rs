//! Docks the panels as tabs along the window's edges.

mod layout;
mod tab;

pub use layout::{DebuggerLayout, DockSide};
pub use tab::Tab;

use egui::{Align, CursorIcon, Frame, Rect, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::context::PanelContext;
use layout::TabPlacement;

/// The smallest width or height of a dock, in points.
const MIN_SIZE: f32 = 90.0;
/// The largest fraction of the remaining space that one dock may take.
const MAX_FRACTION: f32 = 0.7;
const HANDLE_WIDTH: f32 = 6.0;
const GAP: f32 = 5.0;

pub struct Docks {
    pub tabs: Vec<Tab>,
    /// The dock that is being resized, and its size. The layout is updated only when the drag ends,
    /// so that its file is written once.
    resizing: Option<(DockSide, f32)>,
}

impl Docks {
    pub fn new(tabs: Vec<Tab>) -> Self {
        Self { tabs, resizing: None }
    }

    pub fn show(&mut self, root: &mut Ui, layout: &mut DebuggerLayout, context: &mut PanelContext) {
        self.tabs.iter_mut().for_each(|tab| tab.was_open = tab.placement(layout).open);
        for side in DockSide::ALL {
            let placements = self.tabs.iter().map(|tab| tab.placement(layout));
            let docked_here = placements.filter(|placement| placement.side == side);
            match docked_here.map(|placement| placement.open).max() {
                Some(true) => self.show_expanded(root, side, layout, context),
                Some(false) => self.show_collapsed(root, side, layout),
                None => {}
            }
        }
    }

    fn show_expanded(
        &mut self,
        root: &mut Ui,
        side: DockSide,
        layout: &mut DebuggerLayout,
        context: &mut PanelContext,
    ) {
        let available = root.available_rect_before_wrap();
        let max_size = MAX_FRACTION
            * if side == DockSide::Bottom { available.height() } else { available.width() };
        let resizing = self.resizing.filter(|(resized, _)| *resized == side).map(|(_, size)| size);
        let size = resizing.unwrap_or(layout.size(side)).min(max_size).max(MIN_SIZE);
        let dock = match side {
            DockSide::Bottom => egui::Panel::bottom("bottom"),
            DockSide::Left => egui::Panel::left("left"),
            DockSide::Right => egui::Panel::right("right"),
        };
        let shown =
            dock.resizable(false).exact_size(size).frame(panel_frame(root)).show(root, |ui| {
                ui.horizontal_wrapped(|ui| self.show_titles(ui, side, layout));
                ui.add(egui::Separator::default().spacing(3.0));
                self.show_panels(ui, side, layout, context);
            });
        self.resize(root, side, shown.response.rect, layout);
    }

    /// A dock with no open panel shrinks to its row of titles.
    fn show_collapsed(&mut self, root: &mut Ui, side: DockSide, layout: &mut DebuggerLayout) {
        let available = root.available_rect_before_wrap();
        if side == DockSide::Bottom {
            egui::Panel::bottom("collapsed").frame(panel_frame(root)).show(root, |ui| {
                ui.horizontal_wrapped(|ui| self.show_titles(ui, side, layout));
            });
            return;
        }
        let corner = match side {
            DockSide::Left => egui::Align2::LEFT_TOP,
            _ => egui::Align2::RIGHT_TOP,
        };
        let area = egui::Area::new(egui::Id::unique(("collapsed", side as u8)));
        area.pivot(corner).fixed_pos(corner.pos_in_rect(&available)).show(root.ctx(), |ui| {
            panel_frame(ui).show(ui, |ui| ui.horizontal(|ui| self.show_titles(ui, side, layout)));
        });
    }

    fn show_titles(&self, ui: &mut Ui, side: DockSide, layout: &mut DebuggerLayout) {
        let tabs: Vec<_> =
            self.tabs.iter().filter(|tab| tab.placement(layout).side == side).collect();
        for tab in &tabs {
            let was_open = tab.placement(layout).open;
            let title = ui
                .selectable_label(was_open, tab.title)
                .on_hover_text("Shift-click to open it beside the others. Right-click to move it.");
            if title.clicked() {
                if !was_open && !ui.input(|input| input.modifiers.shift) {
                    layout
                        .panels
                        .extend(tabs.iter().map(|other| (other.title.into(), side.closed())));
                }
                layout.panels.insert(tab.title.into(), TabPlacement { side, open: !was_open });
            }
            title.context_menu(|ui| {
                for destination in DockSide::ALL.into_iter().filter(|&other| other != side) {
                    let name = format!("{destination:?}").to_lowercase();
                    if ui.button(format!("Move to the {name}")).clicked() {
                        layout.panels.insert(tab.title.into(), destination.open());
                    }
                }
            });
        }
    }

    /// The open panels divide their dock equally.
    fn show_panels(
        &mut self,
        ui: &mut Ui,
        side: DockSide,
        layout: &DebuggerLayout,
        context: &mut PanelContext,
    ) {
        let open: Vec<_> =
            self.tabs.iter_mut().filter(|tab| tab.placement(layout) == side.open()).collect();
        let available = ui.available_rect_before_wrap();
        let axis = if side == DockSide::Bottom { vec2(1.0, 0.0) } else { vec2(0.0, 1.0) };
        let stride = (available.size() + axis * 2.0 * GAP) * axis / open.len() as f32;
        let size = available.size() * axis.yx() + stride - axis * 2.0 * GAP;
        for (index, Tab { title, panel, .. }) in open.into_iter().enumerate() {
            let rect = Rect::from_min_size(
                available.min + stride * index as f32,
                size.max(egui::Vec2::ZERO),
            );
            if index > 0 {
                let start = rect.min - axis * GAP;
                let stroke = ui.visuals().widgets.noninteractive.bg_stroke;
                ui.painter().line_segment([start, start + size * axis.yx()], stroke);
            }
            let builder = UiBuilder::new().id_salt(*title).max_rect(rect);
            let mut child = ui.new_child(builder.layout(egui::Layout::top_down(Align::Min)));
            child.shrink_clip_rect(rect.expand(2.0));
            if panel.needs_scroll_area() {
                ScrollArea::both().auto_shrink(false).show(&mut child, |ui| panel.ui(ui, context));
            } else {
                panel.ui(&mut child, context);
            }
        }
        ui.expand_to_include_rect(available);
    }

    fn resize(&mut self, root: &Ui, side: DockSide, dock: Rect, layout: &mut DebuggerLayout) {
        let (edge, cursor) = match side {
            DockSide::Bottom => (dock.with_max_y(dock.top()), CursorIcon::ResizeVertical),
            DockSide::Left => (dock.with_min_x(dock.right()), CursorIcon::ResizeHorizontal),
            DockSide::Right => (dock.with_max_x(dock.left()), CursorIcon::ResizeHorizontal),
        };
        let id = egui::Id::unique(("resize_handle", side as u8));
        let handle = root
            .interact(edge.expand(HANDLE_WIDTH / 2.0), id, Sense::drag())
            .on_hover_cursor(cursor);
        let Some(pointer) = handle.interact_pointer_pos() else { return };
        let size = match side {
            DockSide::Bottom => dock.bottom() - pointer.y,
            DockSide::Left => pointer.x - dock.left(),
            DockSide::Right => dock.right() - pointer.x,
        };
        self.resizing = handle.dragged().then_some((side, size));
        if handle.drag_stopped() {
            layout.sizes.insert(side, size as u16);
        }
    }
}

pub fn panel_frame(ui: &Ui) -> Frame {
    Frame::new()
        .inner_margin(4)
        .fill(egui::Color32::from_rgb(22, 23, 27))
        .stroke(ui.visuals().window_stroke)
}
