/* Blends, the ramp for ordered values and the palette for unordered ones. */
#include "bench/report/drawing/colour.h"

#include "bench/base/memory.h"

rgb blend(rgb from, rgb to, uint64_t part, uint64_t whole) {
    if (part >= whole) {
        return to;
    }
    rgb mixed = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        uint64_t sum = channel_of(from, channel) * (whole - part) + channel_of(to, channel) * part;
        mixed = mixed << 8 | (rgb)((sum + whole / 2) / whole);
    }
    return mixed;
}

static rgb along_stops(const rgb *stops, size_t count, uint64_t part, uint64_t whole) {
    if (part >= whole) {
        return stops[count - 1];
    }
    uint64_t scaled = part * (count - 1);
    return blend(stops[scaled / whole], stops[scaled / whole + 1], scaled % whole, whole);
}

rgb ramp_colour(uint64_t part, uint64_t whole) {
    static const rgb stops[] = {0xfce9a6, 0xf9ac60, 0xe3635c, 0x9c2f7c, 0x3b1668};
    return along_stops(stops, COUNT_OF(stops), part, whole);
}

rgb distinct_colour(uint32_t number) {
    static const rgb wheel[] = {0xf2635a, 0xf5cf47, 0x62cc6b, 0x4fd0dc,
                                0x5f82f2, 0xdb6fe0, 0xf2635a};
    /* Steps of the golden angle never bring a hue back, and keep successive ones far apart. */
    uint32_t turn = number * 0x9e3779b9u;
    rgb hue = along_stops(wheel, COUNT_OF(wheel), turn >> 16, 1u << 16);
    return blend(hue, WHITE, number % 3, 6);
}

rgb ink_on(rgb background) {
    uint32_t luma = 299 * channel_of(background, 0) + 587 * channel_of(background, 1) +
                    114 * channel_of(background, 2);
    return luma >= 125000 ? BLACK : WHITE;
}
