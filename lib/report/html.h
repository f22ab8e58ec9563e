/* html.h - a report as one page that needs nothing else. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "report/inquiry.h"
#include "report/lateness.h"
#include "report/report.h"

/* The context of report_html. Set up the inquiry, with no paths if there is no log; the rest starts
 * as zeros. The format frees it all at its end. */
struct page {
	struct inquiry inquiry;
	bool has_log; /* that was read, and fits */

	ARRAY(struct lateness *) lateness; /* by a rule's number; NULL if it missed no deadline */
	size_t first_drawn;                /* the query of the first chosen finding */
	struct arena scratch;
};

extern const struct report_format report_html;

/* html_findings.c: the list of findings, with its filter. */
void page_write_findings(struct buffer *out, struct page *page, const struct report *report);

/* The bytes of a rule's name that the page shows. */
enum { PAGE_NAME_MAX = 120 };

#endif
