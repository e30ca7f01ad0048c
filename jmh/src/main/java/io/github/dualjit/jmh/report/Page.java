package io.github.dualjit.jmh.report;

/** Fills the blocks of a Markdown page that stand between marker comments. */
final class Page {
  private Page() {}

  /** Returns the page with one block replaced. A page without that block is left as it is. */
  static String fill(String page, String name, String content) {
    String begin = "<!-- begin " + name + " -->";
    int start = page.indexOf(begin);
    if (start < 0) {
      return page;
    }
    int end = page.indexOf("<!-- end " + name + " -->", start);
    if (end < 0) {
      throw new IllegalArgumentException("the page has " + begin + " without its end marker");
    }
    return page.substring(0, start) + begin + "\n\n" + content + "\n" + page.substring(end);
  }
}
