//! The one place that decides who owns the view and the input.

use crate::{Claim, Clock, Policy, Release};

/// A scene's hold on the view. No two of one director's are equal, so an old one can do nothing to a newer scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Session(u32);

impl Session {
    /// For sending to a director that [follows](Director::follow_start) this one. They count up from 1.
    pub fn number(self) -> u32 {
        self.0
    }
}

/// The scene that has the view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Owner {
    pub session: Session,
    pub claim: Claim,
    pub clock: Clock,
    /// Its number at the director that is followed, if it came from there.
    leaders_number: Option<u32>,
}

/// Lends the view to at most one scene, an `S`. With none, the base view has it, and everything is allowed.
///
/// A scene that loses the view is dropped, and never comes back.
pub struct Director<S> {
    held: Option<(Owner, S)>,
    issued: u32,
    /// The newest of the leader's sessions that is known to have begun.
    heard: u32,
    last_release: Option<(Claim, Release)>,
}

impl<S> Default for Director<S> {
    fn default() -> Self {
        Self { held: None, issued: 0, heard: 0, last_release: None }
    }
}

impl<S> Director<S> {
    /// Gives a scene the view, unless one of a higher priority has it.
    pub fn start(&mut self, claim: Claim, clock: Clock, scene: S) -> Option<Session> {
        self.admit(claim, clock, scene, None)
    }

    /// Ends a session, and says whether it still had the view.
    pub fn stop(&mut self, session: Session) -> bool {
        self.holds(session) && self.release(Release::Stopped)
    }

    /// Ends whichever scene has the view, unless it survives that. Says whether one ended.
    pub fn release(&mut self, why: Release) -> bool {
        if matches!(why, Release::Disconnect | Release::MapChange) {
            self.heard = 0;
        }
        let ended = self.held.take_if(|(owner, _)| why != Release::Respawn || !owner.claim.survives_respawn);
        ended.inspect(|(owner, _)| self.last_release = Some((owner.claim, why))).is_some()
    }

    /// Ends a scene whose time is up, and says whether it did.
    pub fn advance(&mut self, now: f32) -> bool {
        self.owner().is_some_and(|owner| owner.clock.is_over(now)) && self.release(Release::Finished)
    }

    /// Who has the view, unless it is the base.
    pub fn owner(&self) -> Option<Owner> {
        self.held.as_ref().map(|(owner, _)| *owner)
    }

    /// That scene itself.
    pub fn scene(&mut self) -> Option<&mut S> {
        self.held.as_mut().map(|(_, scene)| scene)
    }

    /// Whether a session still has the view.
    pub fn holds(&self, session: Session) -> bool {
        self.owner().is_some_and(|owner| owner.session == session)
    }

    /// What the player may do now.
    pub fn policy(&self) -> Policy {
        self.owner().map_or(Policy::all(), |owner| owner.claim.policy)
    }

    /// The scene that ended last, and why.
    pub fn last_release(&self) -> Option<(Claim, Release)> {
        self.last_release
    }

    /// Every session up to this number is over. It is what a follower must be told after a release.
    pub fn over_through(&self) -> u32 {
        self.issued - u32::from(self.held.is_some())
    }

    /// Starts a scene that the leader, such as a server, has given this number. A late or repeated one is ignored.
    ///
    /// It ends the leader's last scene, whose end may not have been heard of yet.
    pub fn follow_start(&mut self, number: u32, claim: Claim, clock: Clock, scene: S) -> Option<Session> {
        if number <= self.heard {
            return None;
        }
        self.follow_end(number - 1, Release::Preempted);
        self.heard = number;
        self.admit(claim, clock, scene, Some(number))
    }

    /// Hears that the leader's sessions are [over](Self::over_through). An event also ends a scene that began here.
    pub fn follow_end(&mut self, through: u32, why: Release) {
        self.heard = self.heard.max(through);
        match self.owner().map(|owner| owner.leaders_number) {
            // The leader has already judged whether it survives.
            Some(Some(number)) if number <= through => {
                self.last_release = self.held.take().map(|(owner, _)| (owner.claim, why));
            }
            Some(None) if why.is_event() => _ = self.release(why),
            _ => {}
        }
    }

    fn admit(
        &mut self,
        claim: Claim,
        clock: Clock,
        scene: S,
        leaders_number: Option<u32>,
    ) -> Option<Session> {
        if self.owner().is_some_and(|owner| owner.claim.priority > claim.priority) {
            return None;
        }
        self.release(Release::Preempted);
        self.issued += 1;
        let session = Session(self.issued);
        self.held = Some((Owner { session, claim, clock, leaders_number }, scene));
        Some(session)
    }
}
