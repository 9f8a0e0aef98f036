#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <wchar.h>

const wchar_t *const CULL_NAMES[] = {L"doors", L"depth", L"frustum", L"none"};

static const char USAGE[] =
    "usage: viewer level.pak [-o shot.png] [--size WxH] [--eye X,Y,Z --look X,Y,Z] [--fov DEGREES]\n"
    "              [--cull doors|depth|frustum|none] [--depth N] [--time SECONDS] [--overlay]\n"
    "\n"
    "W A S D  fly            Q E  down, up       Shift  faster       wheel  speed\n"
    "drag, arrows  look      Home overview       Esc    quit\n"
    "C  culling mode         + -  depth          F      freeze culling\n"
    "B  bounds and openings  P    pause\n";

// Exactly `count` numbers from `low` to `high`, with a separator between them.
static bool parse_numbers(float *numbers, int count, const wchar_t *text, wchar_t separator, float low, float high) {
    for (int i = 0; i < count; i++) {
        wchar_t *end;
        numbers[i] = wcstof(text, &end);
        if (end == text || *end != (i + 1 < count ? separator : 0) || !(numbers[i] >= low && numbers[i] <= high)) {
            return false;
        }
        text = end + 1;
    }
    return true;
}

static bool parse_point(CookVec3 *point, const wchar_t *text) {
    float numbers[3] = {0};
    const bool parsed = parse_numbers(numbers, 3, text, ',', -1e30F, 1e30F);
    *point = (CookVec3){numbers[0], numbers[1], numbers[2]};
    return parsed;
}

static bool parse_option(Arguments *arguments, const wchar_t *name, const wchar_t *value) {
    float numbers[2];
    if (!wcscmp(name, L"-o")) {
        arguments->output = value;
        return true;
    }
    if (!wcscmp(name, L"--size") && parse_numbers(numbers, 2, value, 'x', 1, D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION)) {
        arguments->width = (UINT)numbers[0];
        arguments->height = (UINT)numbers[1];
        return true;
    }
    if (!wcscmp(name, L"--depth") && parse_numbers(numbers, 1, value, 0, 1, 1e9F)) {
        arguments->depth = (uint32_t)numbers[0];
        return true;
    }
    for (int cull = 0; cull <= COOK_CULL_NONE; cull++) {
        if (!wcscmp(name, L"--cull") && !wcscmp(value, CULL_NAMES[cull])) {
            arguments->cull = cull;
            return true;
        }
    }
    return (!wcscmp(name, L"--eye") && (arguments->has_eye = parse_point(&arguments->eye, value))) ||
           (!wcscmp(name, L"--look") && (arguments->has_look = parse_point(&arguments->look, value))) ||
           (!wcscmp(name, L"--fov") && parse_numbers(&arguments->field_of_view, 1, value, 0, 0, 170)) ||
           (!wcscmp(name, L"--time") && parse_numbers(&arguments->seconds, 1, value, 0, 0, 1e9F));
}

bool arguments_parse(Arguments *arguments, int count, wchar_t *const *words) {
    *arguments = (Arguments){.width = 1280, .height = 720, .cull = -1};
    for (int i = 1; i < count; i++) {
        if (!wcscmp(words[i], L"--overlay")) {
            arguments->overlay = true;
        } else if (words[i][0] != '-' && !arguments->pak) {
            arguments->pak = words[i];
        } else if (i + 1 < count && parse_option(arguments, words[i], words[i + 1])) {
            i++;
        } else {
            fprintf(stderr, "viewer: %ls is not an option, or its value is wrong\n%s", words[i], USAGE);
            return false;
        }
    }
    if (!arguments->pak || arguments->has_eye != arguments->has_look) {
        fprintf(stderr, "viewer: %s\n%s", arguments->pak ? "--eye and --look go together" : "name a pak", USAGE);
        return false;
    }
    return true;
}
