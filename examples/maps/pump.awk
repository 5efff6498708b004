# Writes the log of a simulated pump, which idles, or runs at half or full load.
# Give it `rows`, `seed`, and `fault`: the row from which its inlet begins to clog, or 0.
function uniform() {
    seed = seed * 16807 % 2147483647
    return seed / 2147483647
}

function noise(size) {
    return size * (uniform() + uniform() + uniform() + uniform() - 2) * sqrt(3)
}

BEGIN {
    print "second,speed_rpm,current_a,pressure_bar,flow_lpm,vibration_mms"
    for (row = 1; row <= rows; row++) {
        if (row % 20 == 1)
            setting = 0.4 + 0.3 * int(3 * uniform())
        speed = setting + noise(0.015)
        # A clog starves the pump. No reading leaves the range that it has in health.
        clog = fault && row >= fault && setting > 0.5 ? 0.25 : 0
        printf "%d,%.0f,%.2f,%.2f,%.1f,%.2f\n", row, 2900 * speed + noise(5),
            1 + 7 * speed ^ 3 * (1 - clog / 2) + noise(0.08), 4 * speed ^ 2 * (1 - clog) + noise(0.04),
            120 * speed * (1 - clog) + noise(1.5), 0.6 + 1.8 * speed + noise(0.08)
    }
}
