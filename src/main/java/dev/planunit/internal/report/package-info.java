/** The report of a run or a comparison, as a web page, Markdown, text and JSON. */
@NullMarked
package dev.planunit.internal.report;

import org.jspecify.annotations.NullMarked;
