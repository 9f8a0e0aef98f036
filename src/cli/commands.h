// Each command prints its text result to stdout, or adds to the session's JSON. The caller prints the diagnostics.
#pragma once

#include "cli/session.h"

void command_cook(Session *session);
void command_inspect(Session *session);
void command_check(Session *session);
void command_visible(Session *session);
void command_preview(Session *session);
void command_diff(Session *session);
void command_report(Session *session);
void command_export(Session *session);
void command_extract(Session *session);
void command_init(Session *session);
void command_explain(Session *session);
void command_help(Session *session);
void command_version(Session *session);
