"""Writes a board's Gerber and drill files, and gives its layers as polygons."""

from typing import Any

import pcbnew

from enclosure.boards.in_kicad.units import Point, to_mm

LAYERS = ("F_Cu", "B_Cu", "F_Mask", "B_Mask", "F_SilkS", "B_SilkS", "Edge_Cuts")


def plot_board(path: str, directory: str) -> dict[str, Any]:
    board = pcbnew.LoadBoard(path)
    _write_gerbers(board, directory)
    drills = pcbnew.EXCELLON_WRITER(board)
    drills.SetFormat(True)  # millimetres
    drills.SetOptions(False, False, pcbnew.wxPoint(0, 0), False)  # plated holes in their own file
    drills.CreateDrillandMapFilesSet(directory, True, False)
    outline = pcbnew.SHAPE_POLY_SET()
    board.GetBoardPolygonOutlines(outline)
    layers = {"board": _to_polygons(outline)}
    for name in LAYERS[:-1]:
        shapes = pcbnew.SHAPE_POLY_SET()
        board.ConvertBrdLayerToPolygonalContours(getattr(pcbnew, name), shapes)
        layers[name] = _to_polygons(shapes)
    holes = [(to_mm(pad.GetPosition()), to_mm(pad.GetDrillSize())) for pad in board.GetPads()]
    return {"layers": layers, "holes": [hole for hole in holes if hole[1][0]]}


def _write_gerbers(board: Any, directory: str) -> None:
    plotter = pcbnew.PLOT_CONTROLLER(board)
    options = plotter.GetPlotOptions()
    options.SetOutputDirectory(directory)
    options.SetPlotFrameRef(False)
    options.SetExcludeEdgeLayer(True)
    options.SetUseGerberProtelExtensions(True)
    options.SetSubtractMaskFromSilk(True)
    options.SetDrillMarksType(options.NO_DRILL_SHAPE)
    for name in LAYERS:
        plotter.SetLayer(getattr(pcbnew, name))
        plotter.OpenPlotfile(name, pcbnew.PLOT_FORMAT_GERBER, name)
        plotter.PlotLayer()
    plotter.ClosePlot()


def _to_polygons(shapes: Any) -> list[list[Point]]:
    shapes.Fracture(pcbnew.SHAPE_POLY_SET.PM_FAST)  # joins each hole to its outline
    outlines = [shapes.Outline(index) for index in range(shapes.OutlineCount())]
    return [[to_mm(line.CPoint(n)) for n in range(line.PointCount())] for line in outlines]
