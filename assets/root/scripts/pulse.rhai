// format 1
// Turns its entity on and off in turn: a vent, a beam or a light. `script_data` gives the seconds of each, as "2 5".

fn start(me) {
    let words = `${this.data} 1 1`.split().filter(|word| word != "");
    this.on = parse_float(words[0]);
    this.off = parse_float(words[1]);
}

fn update(me, seconds) {
    let moment = time() % (this.on + this.off);
    let is_on = moment < this.on;
    let ends = if is_on { this.on } else { this.on + this.off };
    rest(ends - moment);
    if is_on != this.is_on {
        this.is_on = is_on;
        if is_on { me.turn_on() } else { me.turn_off() }
    }
}
