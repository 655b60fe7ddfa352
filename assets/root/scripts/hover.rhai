// format 1
// Has its entity turn, and bob up and down: for a prop or a pickup that should catch the eye.

const DEGREES_A_SECOND = 90;
const HEIGHT = 8;

fn start(me) {
    // A reload starts a script again, and keeps `this`.
    this.home = this.home ?? me.origin;
}

fn update(me, seconds) {
    me.origin = this.home + vector(0, 0, HEIGHT * (1 + sin(time() * 2)));
    // A brush turns about the middle of the map, unless it has an origin of its own.
    if (me.origin - me.center).length > 64 { return; }
    me.angles.y += DEGREES_A_SECOND * seconds;
}
