//! All the text that the menus show, with the defaults that `[text]` overrides.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::interface::Translations;

macro_rules! text {
    ($([$doc_text:literal] $($key:ident = $default:literal,)*)*) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[schemars(title = "Menu text")]
        pub struct MenuText {
            $($(#[doc = $doc_text] pub $key: String,)*)*
        }

        impl MenuText {
            /// Each key, with its text.
            pub fn entries(&self) -> Vec<(&'static str, &str)> {
                vec![$($((stringify!($key), self.$key.as_str()),)*)*]
            }

            pub fn translated(&self, translations: &Translations) -> Self {
                Self { $($($key: translations.get(&self.$key).into(),)*)* }
            }
        }

        impl Default for MenuText {
            fn default() -> Self {
                Self { $($($key: $default.into(),)*)* }
            }
        }
    };
}

text! {
    ["On the title screen."]
    subtitle = "",
    play = "Play",
    continue_game = "Continue",
    continue_about = "Go on from your last checkpoint.",
    continue_lost = "That checkpoint is no longer in the game.",
    difficulty = "Difficulty",
    replace_question = "Start a new game?",
    replaces_checkpoint = "A new game will replace your checkpoint.",
    settings = "Settings",
    settings_about = "Camera, controls, sound and display.",
    quit = "Quit",

    ["In the pause menu."]
    paused = "Paused",
    resume = "Resume",
    moves = "Move list",
    retry = "Retry",
    retry_checkpoint = "Retry from checkpoint",
    play_again = "Play again",
    to_title = "Return to title",
    leave_question = "Leave this fight?",
    leave_about = "Anything since your last checkpoint will be lost.",
    yes = "Yes",
    no = "No",
    pad_lost = "The pad was disconnected.",
    player_pad_lost = "Player {} has lost the pad. Plug it in again, or press a button on another.",

    ["On the screen where people join, and choose a character and a team."]
    players = "Players",
    join = "Join",
    ready = "Ready",
    team = "Team {}",
    no_pad = "No pad",

    ["When hosting or joining a match."]
    online = "Online",
    online_about = "Host a match, or join one.",
    host = "Host",
    host_about = "Copies an invite for you to send to your friends.",
    join_about = "Copy the invite that the host has sent you, and then choose this.",
    watch = "Watch",
    hosting = "You are hosting. Guests: {}",
    copy_invite = "Copy the invite",
    copy_invite_about = "Anybody who has it can join.",
    stop_hosting = "Stop hosting",
    stop_hosting_about = "Ends the match for your guests.",
    invite_copied = "The invite is copied",
    invite_copied_about = "Send it to your friends. They must be able to reach {}.",
    invite_not_copied = "This is the invite",
    connecting = "Connecting",
    waiting_for_host = "Waiting for the host",
    host_decides = "The host chooses what comes next.",
    guest_connected = "A guest has connected.",
    player_joined = "Player {} has joined.",
    player_left = "Player {} has left.",
    cannot_host = "Cannot host",
    cannot_join = "Cannot join",
    disconnected = "Disconnected",
    host_has_left = "The host has ended the match",
    ok = "OK",
    round_trip = "{} ms",
    rollback = "rollback {}",

    ["On the defeat and results screens."]
    defeat = "Defeat",
    defeat_about = "",
    victory = "Victory",
    endless_over = "Overrun",
    time = "Time",
    damage = "Damage taken",
    style = "Style",
    rank = "Rank",
    score = "Score",
    wave = "Wave",
    kills = "Foes slain",
    best_combo = "Longest combo",
    deaths = "Deaths",
    best = "Best",
    new_best = "New best",

    ["In the move list."]
    basics = "Basics",
    skills = "Skills",
    attacks = "Attacks",
    walk = "Move",
    lock_on = "Lock on",
    change_target = "Change target",
    hold = "hold",
    release = "release",
    in_air = "in the air",
    riposte = "after a parry",
    seconds = "{} s",
    stamina = "Costs {} stamina.",
    mana = "Costs {} mana.",
    cost = "Costs {}.",

    ["In dialogue, cards and shops."]
    next_line = "Next",
    leave = "Leave",
    buy = "Buy",
    owned = "You have {}",
    sold_out = "Nothing is for sale.",

    ["In the inventory."]
    inventory = "Inventory",
    items = "Items",
    statuses = "Statuses",
    no_items = "You carry nothing.",
    no_statuses = "Nothing is affecting you.",
    use_item = "Use",
    wear = "Wear",
    take_off = "Take off",
    drop = "Drop##item",
    worn = "Worn",
    cannot_use = "You cannot do that now.",

    ["On several screens."]
    select = "Select",
    back = "Back",
    change = "Change",
    clear = "Clear",
    on = "On",
    off = "Off",
    percent = "{}%",
    reset = "Reset to defaults",
    reset_about = "Puts back everything on this page.",
    reset_question = "Reset this page?",

    ["In the game's settings."]
    game = "Game",
    language = "Language",
    mouse_sensitivity = "Mouse sensitivity",
    stick_sensitivity = "Stick sensitivity",
    stick_sensitivity_about = "How fast a stick or a key turns the camera.",
    invert_vertical = "Invert vertical look",
    invert_horizontal = "Invert horizontal look",
    left_dead_zone = "Left stick dead zone",
    right_dead_zone = "Right stick dead zone",
    dead_zone_about = "Raise it if things move while the stick is at rest.",
    rumble = "Rumble",
    double_tap = "Double tap to dodge",

    ["In the settings of the controls."]
    controls = "Controls",
    key = "Key",
    other_key = "Other key",
    pad = "Pad",
    press_key = "Press a key or a mouse button.",
    press_pad = "Press a pad button.",
    press_about = "Two together make a chord. Escape or Start cancels.",
    swapped = "That was in use, so it was swapped with: {}.",
    taken = "That was in use, so it was taken from: {}.",

    ["In the settings of the sound."]
    sound = "Sound",
    master_volume = "Master volume",
    music_volume = "Music",
    effects_volume = "Effects",
    interface_volume = "Interface",

    ["In the settings of the display."]
    display = "Display",
    window_mode = "Window mode",
    windowed = "Windowed",
    fullscreen = "Full screen",
    vsync = "Vertical sync",
    vsync_about = "Stops the picture tearing, and adds a little delay.",
    quality = "Quality",
    quality_about = "Resolution, shadows and lights. Automatic goes by the frame rate.",
    automatic = "Automatic",
    low = "Low",
    medium = "Medium",
    high = "High",
    interface_scale = "Interface scale",
    shake = "Camera shake",
    flashes = "Flashes",
    flashes_about = "How brightly hits and blasts flash.",
    connection = "Show connection",
    connection_about = "The round trip and the rollback depth, when you are a guest in a match.",
}
