package org.guideddr.physics;

import java.util.Arrays;

/** The corners that are near the ground in one pose, each against the edge at its own x. */
final class Contacts {
  /** One such corner. Instances are reused from pose to pose. */
  static final class Contact {
    /** The index of the corner's body. */
    int body;

    int edge;
    double distance;

    /** The rows of the corner's Jacobian across and along the edge. */
    final double[] normal;

    final double[] tangent;

    private Contact(int coordinates) {
      normal = new double[coordinates];
      tangent = new double[coordinates];
    }
  }

  private final Ground ground;
  private final Point[][] corners;
  private final Contact[] contacts;
  private int count;

  Contacts(Model model, Ground ground) {
    this.ground = ground;
    corners =
        model.bodies().stream().map(b -> b.corners().toArray(Point[]::new)).toArray(Point[][]::new);
    contacts = new Contact[Arrays.stream(corners).mapToInt(points -> points.length).sum()];
    Arrays.setAll(contacts, i -> new Contact(model.coordinates()));
  }

  int capacity() {
    return contacts.length;
  }

  int count() {
    return count;
  }

  Contact get(int index) {
    return contacts[index];
  }

  /** Finds the corners that are less than {@code margin} above the ground, or below it. */
  void detect(Link[] links, double margin) {
    count = 0;
    for (int body = 0; body < links.length; body++) {
      Link link = links[body];
      for (Point corner : corners[body]) {
        double x = link.x(corner);
        double y = link.y(corner);
        int edge = ground.edgeAt(x);
        if (edge >= 0 && ground.distance(edge, x, y) < margin) {
          add(body, link, edge, x, y);
        }
      }
    }
  }

  /** The edges to which one of a body's contacts is nearer than {@code distance}, as bits. */
  long edges(int body, double distance) {
    long edges = 0;
    for (int i = 0; i < count; i++) {
      if (contacts[i].body == body && contacts[i].distance < distance) {
        edges |= 1L << contacts[i].edge;
      }
    }
    return edges;
  }

  private void add(int body, Link link, int edge, double x, double y) {
    Contact contact = contacts[count++];
    contact.body = body;
    contact.edge = edge;
    contact.distance = ground.distance(edge, x, y);
    double normalX = ground.normalX(edge);
    double normalY = ground.normalY(edge);
    Arrays.fill(contact.normal, 0);
    Arrays.fill(contact.tangent, 0);
    Kinematics.addForce(link, x, y, normalX, normalY, 0, contact.normal);
    Kinematics.addForce(link, x, y, normalY, -normalX, 0, contact.tangent);
  }
}
