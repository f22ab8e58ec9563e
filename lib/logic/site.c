/* site.c - messages that quote the rules. */
#include "logic/site.h"

PRINTF_LIKE(4, 0)
static void
tell(struct diag *diag, struct site site, bool is_error, const char *format, va_list args)
{
	struct location at = source_locate(site.source, site.offset);
	struct buffer text = { 0 };

	buffer_vformat(&text, format, args);
	if (is_error)
		diag_error(diag, at, "%s", buffer_string(&text));
	else
		diag_note(diag, at, "%s", buffer_string(&text));
	diag_quote(diag, site.source, site.offset);
	buffer_free(&text);
}

bool
site_error(struct diag *diag, struct site site, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	tell(diag, site, true, format, args);
	va_end(args);
	return false;
}

void
site_note(struct diag *diag, struct site site, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	tell(diag, site, false, format, args);
	va_end(args);
}
