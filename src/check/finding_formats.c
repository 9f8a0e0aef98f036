#include "check/finding.h"

#include "base/file.h"
#include "base/path.h"
#include "cook/level.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

// Relative when it is under the root, and otherwise absolute where the system allows.
static const char *rooted_path(Arena *arena, const char *root, const char *path) {
    const char *folder = file_real_path(arena, path_folder(arena, path));
    if (!folder) {
        return path;
    }
    const char *absolute = path_join(arena, folder, path_name(path));
    const char *relative = root ? path_relative(arena, root, absolute) : absolute;
    return *relative && strncmp(relative, "../", 3) != 0 ? relative : absolute;
}

// Writes as %XX each byte that is in `bytes`, or with `listed` false each one that is not.
static const char *percent_encoded(Arena *arena, const char *text, const char *bytes, bool listed) {
    char *encoded = ARENA_ARRAY(arena, char, 3 * strlen(text) + 1);
    char *end = encoded;
    for (; *text; text++) {
        if ((strchr(bytes, *text) != NULL) == listed) {
            end += snprintf(end, 4, "%%%02X", (unsigned)(uint8_t)*text);
        } else {
            *end++ = *text;
        }
    }
    *end = '\0';
    return encoded;
}

// ---- GitHub

const char *finding_annotation(const Finding *finding, const char *root, Arena *arena) {
    const Place place = finding->diagnostic->place;
    const char *properties = "";
    const char *message = finding->message;
    if (place.file) {
        const char *file = text_printable(arena, rooted_path(arena, root, place.file));
        properties = text_format(arena, "file=%s,%s", percent_encoded(arena, file, "%:,", true),
                                 place.line ? text_format(arena, "line=%u,", place.line) : "");
        // The job's log shows the message alone.
        message =
            text_format(arena, "%s (%s%s)", message, file, place.line ? text_format(arena, ":%u", place.line) : "");
    }
    return text_format(arena, "::%s %stitle=%s::%s",
                       finding->severity == SEVERITY_NOTE ? "notice" : policy_severity_name(finding->severity),
                       properties, code_info(finding->diagnostic->code)->name,
                       percent_encoded(arena, message, "%", true));
}

// ---- SARIF

// Braces would be placeholders (section 3.11.5 of the specification), and "](" the middle of a link (3.11.6).
static cJSON *sarif_message(Arena *arena, const char *text) {
    char *escaped = ARENA_ARRAY(arena, char, 2 * strlen(text) + 1);
    char *end = escaped;
    for (; *text; text++) {
        *end++ = *text;
        if (*text == '{' || *text == '}') {
            *end++ = *text;
        } else if (text[0] == ']' && text[1] == '(') {
            *end++ = ' ';
        }
    }
    *end = '\0';
    cJSON *message = cJSON_CreateObject();
    json_add(message, "text", json_text(escaped));
    return message;
}

static const char *uri_of(Arena *arena, const char *path) {
    static const char UNRESERVED[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    if (!path_is_absolute(path)) {
        return percent_encoded(arena, path, UNRESERVED, false);
    }
    const int drive = *path == '/' ? 0 : 2;
    return text_format(arena, "file:%s%.*s%s",
                       drive            ? "///"
                       : path[1] == '/' ? ""
                                        : "//",
                       drive, path, percent_encoded(arena, path + drive, UNRESERVED, false));
}

static cJSON *add_object(cJSON *parent, const char *key) {
    return json_add(parent, key, cJSON_CreateObject());
}

static void add_rule(Arena *arena, cJSON *rules, Code code) {
    const CodeInfo *info = code_info(code);
    const Severity severity = policy_severity(&(Policy){0}, code);
    cJSON *rule = add_object(rules, NULL);
    json_add(rule, "id", json_text(info->name));
    json_add(rule, "shortDescription", sarif_message(arena, info->summary));
    json_add(rule, "fullDescription", sarif_message(arena, text_format(arena, "%s %s", info->summary, info->advice)));
    json_add(rule, "help", sarif_message(arena, info->advice));
    cJSON *configuration = add_object(rule, "defaultConfiguration");
    if (severity == SEVERITY_SILENT) {
        json_add(configuration, "enabled", cJSON_CreateFalse());
    } else {
        json_add(configuration, "level", json_text(policy_severity_name(severity)));
    }
}

// Adds what a result and a notification have in common. Returns the file's URI, or "".
static const char *describe(Arena *arena, cJSON *entry, const Finding *finding, const char *root) {
    const Place place = finding->diagnostic->place;
    json_add(entry, "level", json_text(policy_severity_name(finding->severity)));
    json_add(entry, "message", sarif_message(arena, finding->message));
    if (!place.file) {
        return "";
    }
    cJSON *location =
        add_object(add_object(json_add(entry, "locations", cJSON_CreateArray()), NULL), "physicalLocation");
    const char *uri = uri_of(arena, rooted_path(arena, root, place.file));
    json_add(add_object(location, "artifactLocation"), "uri", json_text(uri));
    if (place.line) {
        json_add(add_object(location, "region"), "startLine", json_integer(place.line));
    }
    return uri;
}

static void add_result(Arena *arena, cJSON *results, const Finding *finding, const char *root) {
    const Diagnostic *diagnostic = finding->diagnostic;
    cJSON *result = add_object(results, NULL);
    json_add(result, "ruleId", json_text(code_info(diagnostic->code)->name));
    json_add(result, "ruleIndex", json_integer(diagnostic->code));
    const char *identity = text_format(arena, "%s %s %s", code_info(diagnostic->code)->name,
                                       describe(arena, result, finding, root), diagnostic->subject);
    json_add(result, "occurrenceCount", json_integer(diagnostic->count));
    json_add(add_object(result, "partialFingerprints"), "codeFileSubject/v1",
             json_text(text_format(arena, "%016" PRIx64, (uint64_t)XXH3_64bits(identity, strlen(identity)))));
}

cJSON *findings_sarif(Findings findings, const char *root, int exit_status, Arena *arena) {
    cJSON *log = cJSON_CreateObject();
    json_add(log, "version", json_text("2.1.0"));
    json_add(log, "$schema",
             json_text("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"));
    cJSON *run = add_object(json_add(log, "runs", cJSON_CreateArray()), NULL);
    cJSON *driver = add_object(add_object(run, "tool"), "driver");
    json_add(driver, "name", json_text("cook"));
    json_add(driver, "semanticVersion", json_text(COOK_VERSION));
    cJSON *rules = json_add(driver, "rules", cJSON_CreateArray());
    for (Code code = 0; code < CODE_COUNT; code++) {
        add_rule(arena, rules, code);
    }

    // A fault of the run itself is a notification, and not a result.
    cJSON *invocation = add_object(json_add(run, "invocations", cJSON_CreateArray()), NULL);
    cJSON *notifications = json_add(invocation, "toolExecutionNotifications", cJSON_CreateArray());
    cJSON *results = json_add(run, "results", cJSON_CreateArray());
    for (uint32_t i = 0; i < findings.count; i++) {
        const CodeClass class = code_info(findings.items[i].diagnostic->code)->class;
        if (class == CLASS_SYSTEM || class == CLASS_USAGE) {
            describe(arena, add_object(notifications, NULL), &findings.items[i], root);
        } else {
            add_result(arena, results, &findings.items[i], root);
        }
    }
    json_add(invocation, "executionSuccessful", cJSON_CreateBool(!notifications->child));
    json_add(invocation, "exitCode", json_integer(exit_status));
    return log;
}
