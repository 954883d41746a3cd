package org.guideddr.env;

/** What a {@link Simulator} draws on: in metres, with y up, each shape over those before it. */
public interface Canvas {
  /** A picture's width over its height. */
  double ASPECT = 1.5;

  /** What a shape stands for. The canvas picks the colour. */
  enum Role {
    GROUND,
    BODY,
    NEAR_LIMB,
    FAR_LIMB,
    FLAME,
    MARKER
  }

  /** Points the camera, for the shapes that follow. Every drawing starts with this. */
  void view(double centreX, double centreY, double width);

  /** Fills the polygon whose corners are x, y, x, y and so on. */
  void polygon(Role role, double... xy);

  /** Fills all that lies within the radius of a segment. With equal ends, that is a disc. */
  void capsule(Role role, double x1, double y1, double x2, double y2, double radius);
}
