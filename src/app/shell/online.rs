//! Hosts and joins matches for the menus, and keeps the menus up to date with a match.

use std::net::SocketAddr;

use super::Shell;
use crate::app::clipboard::Clipboard;
use crate::app::menus::character_select::{SelectPurpose, has_choices};
use crate::app::menus::{MenuRequest, MenuScreen, NetworkRole, OnlineRequest};
use crate::app::play::network::{GuestSession, Hosting, Network};
use crate::app::storage::progress::Playthrough;
use crate::content::menus::MenuText;
use crate::platform::IS_BROWSER;
use crate::session::net::{self, Client, ClientOptions, Host, HostOptions, Invite, Notice};
use crate::session::{InputSource, Session};
use crate::sim::{MAX_PLAYERS, Setup};

#[derive(Clone, Default)]
pub struct OnlineOptions {
    /// Where to listen, if the player chooses to host.
    pub listen: Option<SocketAddr>,
    /// A match to join at once.
    pub join: Option<Invite>,
    pub is_spectator: bool,
}

#[derive(Default)]
pub struct Online {
    pub options: OnlineOptions,
    pub clipboard: Clipboard,
}

impl Shell {
    pub(super) fn handle_online(&mut self, request: OnlineRequest) {
        let result = match request {
            OnlineRequest::Host => self.start_hosting(),
            OnlineRequest::CopyInvite => return self.copy_invite(),
            OnlineRequest::StopHosting => {
                return self.live.play.iter_mut().for_each(|play| _ = play.go_offline());
            }
            OnlineRequest::Join { is_spectator } => {
                self.online.options.is_spectator = is_spectator;
                let pasted = self.online.clipboard.paste().unwrap_or_default();
                pasted.parse().and_then(|invite| self.join(&invite))
            }
        };
        match (result, request) {
            (Ok(()), _) => {}
            (Err(error), OnlineRequest::Join { .. }) => self.tell(|it| &it.cannot_join, &error),
            (Err(error), _) => self.tell(|it| &it.cannot_host, &error),
        }
    }

    /// Opens a dialog over the current screen.
    pub(super) fn tell(&mut self, title: fn(&MenuText) -> &String, about: &str) {
        let Some(content) = self.live.play.as_ref().map(|it| it.session.sim.content()) else {
            return;
        };
        let title = title(&self.profile.language(content).menu_text).clone();
        tracing::info!("{title}: {about}");
        let mut letters = about.chars();
        let about =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        self.menus.push_screen(MenuScreen::Message { title, about }, content);
    }

    fn start_hosting(&mut self) -> Result<(), String> {
        let Some(play) = self.live.play.as_mut().filter(|it| !it.network.is_online()) else {
            return Ok(());
        };
        if play.session.replay_length().is_some() || play.is_debugger_driving() {
            return Err("a recording is playing; start a fight of your own first".into());
        }
        let (listener, invite) = net::listen(self.online.options.listen)?;
        let options = HostOptions { files: self.live.files.clone(), capacity: MAX_PLAYERS };
        let mut host = Host::new(listener, &play.session, options)?;
        host.is_in_menus = self.run.is_none();
        let parked = self.run.is_none().then(|| play.session.fork());
        play.network = Network::Host(Hosting::new(host, invite, parked).into());
        // From here the host chooses a fight, or goes back to the one that it has.
        self.menus.show(Some(if self.run.is_some() {
            MenuScreen::Pause
        } else {
            MenuScreen::Title
        }));
        self.copy_invite();
        Ok(())
    }

    /// The invite is a secret, so it is shown only if it cannot be copied.
    fn copy_invite(&mut self) {
        let Some(play) = &self.live.play else { return };
        let Network::Host(hosting) = &play.network else { return };
        let (invite, text) =
            (&hosting.invite, &self.profile.language(play.session.sim.content()).menu_text);
        match self.online.clipboard.copy(&invite.to_string()) {
            Ok(()) => {
                let about = text.invite_copied_about.replace("{}", &invite.address);
                self.tell(|it| &it.invite_copied, &about);
            }
            Err(_) => self.tell(|it| &it.invite_not_copied, &invite.to_string()),
        }
    }

    pub(super) fn join(&mut self, invite: &Invite) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        net::refuse_own_systems(&play.session.sim)?;
        let (files, content) = (self.live.files.clone(), play.session.sim.content().clone());
        let (identity, is_spectator) =
            (net::own_identity(invite), self.online.options.is_spectator);
        // Its people ask for their slots once they have seen what the level offers.
        let options = ClientOptions {
            files,
            content: content.clone(),
            identity,
            is_spectator,
            first_seats: Vec::new(),
        };
        let guest = GuestSession::new(Client::new(net::connect(invite)?, options), content.clone());
        let setup = Setup::of(content.start);
        play.begin(Session::new(content, setup.clone(), InputSource::Person)?);
        play.network = Network::Guest(guest.into());
        let chosen = self.launch_setup.as_ref().and_then(|setup| setup.player);
        for person in play.people.all_mut() {
            (person.slot, person.seat.character) = (None, chosen.or(person.seat.character));
        }
        self.run = Some(Playthrough::from_command_line(&setup));
        self.menus.show(Some(MenuScreen::Waiting { is_connected: false }));
        Ok(())
    }

    /// Call this after the frame's ticks.
    pub(super) fn follow_match(&mut self) -> Result<(), String> {
        match self.live.play.as_ref().map(|play| &play.network) {
            Some(Network::Host(_)) => self.report_guests(),
            Some(Network::Guest(_)) => self.follow_host()?,
            Some(Network::Offline) | None => {}
        }
        Ok(())
    }

    fn report_guests(&mut self) {
        let Some(play) = &mut self.live.play else { return };
        let Network::Host(hosting) = &mut play.network else { return };
        let text = &self.profile.language(play.session.sim.content()).menu_text;
        let about = |text: &String, slot: usize| text.replace("{}", &(slot + 1).to_string());
        let mut notices = hosting.host.take_notices();
        notices.iter().for_each(|notice| tracing::info!("{notice}"));
        let latest = notices.pop().map(|notice| match notice {
            Notice::Joined(slot) => about(&text.player_joined, slot),
            Notice::Left(slot) => about(&text.player_left, slot),
            Notice::Connected => text.guest_connected.clone(),
            Notice::Refused(_) | Notice::Desync(_) => notice.to_string(),
        });
        // Guests must not be able to queue up notices without end.
        if let Some(latest) = latest {
            self.live.replace_notices(latest);
        }
    }

    fn follow_host(&mut self) -> Result<(), String> {
        let Some(play) = &mut self.live.play else { return Ok(()) };
        let Network::Guest(guest) = &mut play.network else { return Ok(()) };
        if let Some(desync) = guest.client.take_desync() {
            tracing::warn!("{}", desync.summary());
            let folder = self.profile.folder.as_ref().filter(|_| !IS_BROWSER);
            let saved = folder.map_or(Ok(()), |folder| desync.save(folder));
            self.profile.messages.extend(saved.err());
        }
        let is_refused = !guest.client.take_refused_seats().is_empty();
        let has_slot = play.people.all().iter().any(|it| guest.client.slot(it.number).is_some());
        let (is_connected, is_waiting) =
            (guest.client.has_joined(), guest.client.is_host_in_menus());
        let full = (is_refused && !has_slot).then(|| net::FULL.into());
        if let Some(failure) = guest.failure.take().or(full) {
            self.handle_request(MenuRequest::Title)?;
            let was_in = is_connected && !is_refused;
            self.tell(if was_in { |it| &it.disconnected } else { |it| &it.cannot_join }, &failure);
            return Ok(());
        }
        if guest.client.has_ended() && !self.menus.shows_end_screen() && !play.is_decided() {
            self.handle_request(MenuRequest::Title)?;
            self.tell(|it| &it.host_has_left, "");
            return Ok(());
        }
        let waiting = MenuScreen::Waiting { is_connected };
        let was_waiting = matches!(self.menus.top(), Some(MenuScreen::Waiting { .. }));
        if !is_connected || is_waiting {
            if self.menus.top() != Some(&waiting) {
                play.stand_all();
                (self.select, self.offers) = Default::default();
                self.menus.show(Some(waiting));
            }
        } else if was_waiting {
            self.enter_hosts_fight();
        } else if is_refused {
            self.live.show_notice(net::FULL.into());
        }
        Ok(())
    }

    fn enter_hosts_fight(&mut self) {
        let Some(play) = &mut self.live.play else { return };
        let (content, setup) = (play.session.sim.content(), play.session.sim.setup());
        self.fade_opacity = 1.0;
        self.menus.show(None);
        if self.online.options.is_spectator {
            play.is_spectating = true;
        } else if has_choices(content, setup.level) {
            self.menus.show(Some(MenuScreen::Pause));
            self.open_select(SelectPurpose::DropIn, None);
        } else {
            play.join_all();
        }
    }

    pub(super) fn role(&self) -> NetworkRole {
        match self.live.play.as_ref().map(|play| &play.network) {
            Some(Network::Host(it)) => NetworkRole::Host { guests: it.host.guests().count() },
            Some(Network::Guest(_)) => NetworkRole::Guest,
            Some(Network::Offline) | None => NetworkRole::Offline,
        }
    }
}
