package org.guideddr.report.replay;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import org.guideddr.env.Canvas;
import org.guideddr.env.Simulator;

/** A canvas of pixels. */
final class Picture implements Canvas {
  static final int WIDTH = 480;
  static final int HEIGHT = (int) (WIDTH / ASPECT);

  private final BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
  private final Graphics2D pen = image.createGraphics();
  private final AffineTransform camera = new AffineTransform();

  Picture() {
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    // Otherwise lines snap to whole pixels, and slow limbs jitter.
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    pen.setBackground(Colours.SKY);
  }

  /** The simulator as it stands, in RGB row by row. The next call overwrites the array. */
  int[] take(Simulator simulator) {
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    simulator.draw(this);
    return ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
  }

  @Override
  public void view(double centreX, double centreY, double width) {
    camera.setToTranslation(WIDTH / 2.0, HEIGHT / 2.0);
    camera.scale(WIDTH / width, -WIDTH / width);
    camera.translate(-centreX, -centreY);
  }

  @Override
  public void polygon(Role role, double... xy) {
    Path2D outline = new Path2D.Double();
    outline.moveTo(xy[0], xy[1]);
    for (int i = 2; i < xy.length; i += 2) {
      outline.lineTo(xy[i], xy[i + 1]);
    }
    pen.setColor(Colours.of(role));
    pen.fill(camera.createTransformedShape(outline));
  }

  @Override
  public void capsule(Role role, double x1, double y1, double x2, double y2, double radius) {
    float thickness = (float) (2 * radius * camera.getScaleX());
    pen.setStroke(new BasicStroke(thickness, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    pen.setColor(Colours.of(role));
    pen.draw(camera.createTransformedShape(new Line2D.Double(x1, y1, x2, y2)));
  }
}
