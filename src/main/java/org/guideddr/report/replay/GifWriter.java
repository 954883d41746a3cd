package org.guideddr.report.replay;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;

/** Streams frames to a looping GIF. Each holds only the rectangle that changed since the last. */
final class GifWriter {
  private static final String FORMAT = "javax_imageio_gif_image_1.0";

  private final ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
  private final Colours colours = new Colours();
  private final IndexColorModel model = colours.model();
  private final ImageOutputStream out;
  private final int width;
  private final int[] shown;
  private boolean first = true;

  GifWriter(ImageOutputStream out, int width, int height) throws IOException {
    this.out = out;
    this.width = width;
    shown = new int[width * height];
    writer.setOutput(out);
    writer.prepareWriteSequence(null);
  }

  /** Adds a frame of RGB pixels, to be shown for so many hundredths of a second. */
  void add(int[] pixels, long hundredths) throws IOException {
    Rectangle box = first ? new Rectangle(width, shown.length / width) : changed(pixels);
    BufferedImage patch = indexed(pixels, box);
    writer.writeToSequence(new IIOImage(patch, null, metadata(patch, box, hundredths)), null);
    System.arraycopy(pixels, 0, shown, 0, shown.length);
    first = false;
    out.flush();
  }

  void finish() throws IOException {
    writer.endWriteSequence();
    writer.dispose();
  }

  private Rectangle changed(int[] pixels) {
    Rectangle box = new Rectangle(-1, -1);
    for (int start = 0; start < shown.length; start += width) {
      int left = Arrays.mismatch(pixels, start, start + width, shown, start, start + width);
      if (left >= 0) {
        int right = width;
        while (pixels[start + right - 1] == shown[start + right - 1]) {
          right--;
        }
        box.add(new Rectangle(left, start / width, right - left, 1));
      }
    }
    // A frame in which nothing moved still takes its time, and needs a pixel to do so.
    return box.isEmpty() ? new Rectangle(1, 1) : box;
  }

  private BufferedImage indexed(int[] pixels, Rectangle box) {
    BufferedImage patch =
        new BufferedImage(box.width, box.height, BufferedImage.TYPE_BYTE_INDEXED, model);
    byte[] indices = ((DataBufferByte) patch.getRaster().getDataBuffer()).getData();
    for (int y = 0; y < box.height; y++) {
      int from = (box.y + y) * width + box.x;
      int to = y * box.width;
      for (int x = 0; x < box.width; x++) {
        boolean repeat = x > 0 && pixels[from + x] == pixels[from + x - 1];
        indices[to + x] = repeat ? indices[to + x - 1] : colours.index(pixels[from + x]);
      }
    }
    return patch;
  }

  private IIOMetadata metadata(BufferedImage patch, Rectangle box, long hundredths)
      throws IOException {
    IIOMetadataNode root = new IIOMetadataNode(FORMAT);
    child(
        root,
        "ImageDescriptor",
        Map.of(
            "imageLeftPosition", box.x,
            "imageTopPosition", box.y,
            "imageWidth", box.width,
            "imageHeight", box.height,
            "interlaceFlag", false));
    child(
        root,
        "GraphicControlExtension",
        Map.of(
            "delayTime",
            hundredths,
            "disposalMethod",
            "doNotDispose",
            "userInputFlag",
            false,
            "transparentColorFlag",
            false,
            "transparentColorIndex",
            0));
    if (first) {
      // Netscape's block, with a count of zero, makes viewers loop for ever.
      child(
              child(root, "ApplicationExtensions", Map.of()),
              "ApplicationExtension",
              Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"))
          .setUserObject(new byte[] {1, 0, 0});
    }
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(patch), null);
    metadata.setFromTree(FORMAT, root);
    return metadata;
  }

  private static IIOMetadataNode child(
      IIOMetadataNode parent, String name, Map<String, Object> attributes) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    attributes.forEach((key, value) -> node.setAttribute(key, value.toString()));
    parent.appendChild(node);
    return node;
  }
}
