pulldesk_add_header_set(widgets
    HEADERS ${PULLDESK_CORE_HEADERS} <QAction> <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDialog>
        <QFormLayout> <QLabel> <QLineEdit> <QMenu> <QNetworkAccessManager> <QNetworkProxy> <QPainter> <QPushButton>
        <QSettings> <QSslCertificate> <QStyledItemDelegate> <QTableView> <QTextBrowser> <QThread> <QToolButton>
    LINK Qt6::Network Qt6::Widgets)

add_subdirectory(common)
add_subdirectory(accounts)
add_subdirectory(activity)
add_subdirectory(alerts)
add_subdirectory(arrivals)
add_subdirectory(chase)
add_subdirectory(deadletters)
add_subdirectory(documents)
add_subdirectory(evidence)
add_subdirectory(logs)
add_subdirectory(overview)
add_subdirectory(settings)
add_subdirectory(shell)
