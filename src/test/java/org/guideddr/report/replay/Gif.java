package org.guideddr.report.replay;

import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import org.guideddr.env.Canvas.Role;

/** A GIF as a viewer shows it, with each patch laid over the frames before it. */
final class Gif {
  private Gif() {}

  /** The delay is in hundredths of a second. */
  record Frame(BufferedImage image, int delay) {
    List<Point2D> pixels(Role role) {
      int width = image.getWidth();
      int[] rgb = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
      int colour = Colours.of(role).getRGB();
      return IntStream.range(0, rgb.length)
          .filter(i -> rgb[i] == colour)
          .<Point2D>mapToObj(
              i -> new Point2D.Double(i % width + 0.5, Math.floorDiv(i, width) + 0.5))
          .toList();
    }

    Point2D centre(Role role) {
      List<Point2D> pixels = pixels(role);
      return new Point2D.Double(
          pixels.stream().mapToDouble(Point2D::getX).average().orElseThrow(),
          pixels.stream().mapToDouble(Point2D::getY).average().orElseThrow());
    }
  }

  static List<Frame> read(Path file) throws IOException {
    List<Frame> frames = new ArrayList<>();
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      ImageReader reader = ImageIO.getImageReaders(in).next();
      reader.setInput(in);
      BufferedImage screen = reader.read(0);
      for (int i = 0; i < reader.getNumImages(true); i++) {
        IIOMetadataNode tree =
            (IIOMetadataNode) reader.getImageMetadata(i).getAsTree("javax_imageio_gif_image_1.0");
        screen = new BufferedImage(screen.getColorModel(), screen.copyData(null), false, null);
        screen
            .getRaster()
            .setRect(
                number(tree, "ImageDescriptor", "imageLeftPosition"),
                number(tree, "ImageDescriptor", "imageTopPosition"),
                reader.read(i).getRaster());
        frames.add(new Frame(screen, number(tree, "GraphicControlExtension", "delayTime")));
      }
    }
    return frames;
  }

  private static int number(IIOMetadataNode tree, String node, String attribute) {
    return Integer.parseInt(
        ((IIOMetadataNode) tree.getElementsByTagName(node).item(0)).getAttribute(attribute));
  }
}
