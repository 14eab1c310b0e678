"""`selviz.figure`, and pictures as PDF, SVG and PNG."""
